import { checkChoice, checkOptions } from "../checks/arguments";
import { list } from "../checks/errors";
import { isNumber, NUMBER_FORMATS, type Format } from "./cells";
import type { Column, Problem, Source } from "./columns";
import { allColumns, cellsOf } from "./columns-of";
import { dataTable, type DataTable } from "./data-table";
import { checkMissing, missingOption, withMissing, type Missing } from "./missing";

export type TableOfOptions = {
  /** Text or codes that stand for a missing value, such as ["NA"] or { level: ["999"] }. By default "NA" is text. */
  missing?: Missing;
  /** What stands between groups of digits, in numbers that are given as text. */
  thousands?: "," | " " | "'";
};

/** A table from records, or from an Arquero table. Null, undefined, NaN and empty text are missing values. */
export function tableOf(rows: Iterable<object>, options: TableOfOptions = {}): DataTable {
  checkOptions("tableOf", options, ["missing", "thousands"]);
  const { missing = [], thousands } = options;
  if (thousands !== undefined) checkChoice("thousands", thousands, [",", " ", "'"]);
  checkMissing(missing);
  const { names, values } = allColumns(rows);
  const format: Format = { decimal: ".", thousands, missing: Array.isArray(missing) ? [...missing] : [] };
  const source: Source = {
    name: "the table",
    header: "the table",
    place: (row) => `row ${row}`,
    whyNoColumn: () => `it has ${list(names) || "none"}.`,
    whyNoNumber,
  };
  const columns = names.map((name, k) => ({
    source,
    name,
    format,
    given: values[k],
    cells: cellsOf(values[k], name),
  }));
  return dataTable(withMissing({ source, columns, length: values[0]?.length ?? 0 }, missing));
}

function whyNoNumber(text: string, column: Column): Problem {
  if (/^-?Infinity$/.test(text)) return { cause: "is not a finite number" };
  if (/^(true|false)$/.test(text))
    return { cause: "is not a number", advice: "Read the column as labels, or make it 0 and 1." };
  const cause = /\d/.test(text) ? "is not a plain number" : "is not a number";
  const thousands = NUMBER_FORMATS.find((other) => other.decimal === "." && isNumber(text, other))?.thousands;
  if (thousands)
    return { cause, advice: `If that separates thousands, pass tableOf { thousands: "${thousands}" }.` };
  if (/\d/.test(text)) return { cause, advice: "Make it one before calling tableOf." };
  const option = missingOption(column, [...(column.format.missing ?? []), text]);
  return { cause, advice: `If it marks a missing value, pass tableOf { ${option} }.` };
}
