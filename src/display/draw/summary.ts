// A table's summary. Its nine members would be too wide for a page, so they share a column.
import { plural } from "../../checks/errors";
import type { ColumnSummary } from "../../tables/summary";
import { isRecords } from "./tables";
import { formatNumber, MOST_ROWS, paragraph, stack, table, type Block } from "./html";

const MEMBERS = "column,kind,missing,distinct,min,mean,max,commonest,problem";

export function isSummary(value: unknown): value is ColumnSummary[] {
  return isRecords(value) && value.every((each) => Object.keys(each).join() === MEMBERS);
}

export function summaryBlock(summary: readonly ColumnSummary[]): Block {
  const rows = summary.map((each) => [each.column, each.kind, each.missing, each.distinct, valuesOf(each)]);
  const untidy = summary.filter(({ problem }) => problem);
  const more = untidy.length - MOST_ROWS;
  return stack(
    table(["column", "kind", "missing", "distinct", "values"], rows, { named: true }),
    ...untidy.slice(0, MOST_ROWS).map(({ column, problem }) => paragraph(`${problem}.`, `${column},`)),
    ...(more > 0 ? [paragraph(`There are problems in ${plural(more, "more column")}.`)] : []),
  );
}

function valuesOf({ min, mean, max, commonest }: ColumnSummary): unknown {
  if (min === null || max === null) return commonest;
  const [from, to] = [min, max].map((end) => (typeof end === "number" ? formatNumber(end) : end));
  return `${from} to ${to}${mean === null ? "" : `, mean ${formatNumber(mean)}`}`;
}
