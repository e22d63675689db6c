import { fail, quote } from "../../checks/errors";
import { range } from "../../numerics/arrays";
import { isWritable, writeText } from "../text";
import { USUAL_MISSING } from "../../tables/cells";
import { guarded } from "./guard";
import { columnsOf, refuseValue, withIsoDates } from "../../tables/columns-of";

/**
 * Writes records or an Arquero table as a CSV file that Excel reads as UTF-8. Null becomes NA. Text that would be
 * taken for something else, such as "=1+1" or "NA", gets an apostrophe before it, which `readCsv` takes off.
 */
export function writeCsv(records: Iterable<object>, path: string): void {
  const { names, values } = columnsOf(records);
  if (names.length === 0) fail("there is nothing to write: the records have no columns");
  writeText(path, csvText(names, values));
}

/** `values` has a list for each of the `names`. */
export function csvText(names: readonly string[], values: readonly (readonly unknown[])[]): string {
  const header = names.map((name) =>
    USUAL_MISSING.includes(name) ? name : formatText(name, "the header", name),
  );
  const columns = values.map(withIsoDates);
  const rows = range(values[0].length).map((n) => {
    const cells = columns.map((column, k) => formatCell(column[n], n, names[k]));
    // A row of empty cells would be read as no row.
    return cells.every((cell) => cell === "") ? cells.map(() => NaN) : cells;
  });
  const { stringify } = require("csv-stringify/sync") as typeof import("csv-stringify/sync");
  const cast = { number: (value: number) => (Number.isNaN(value) ? "NA" : String(value)) };
  return stringify([header, ...rows], { bom: true, quoted_string: true, cast });
}

function formatCell(value: unknown, row: number, column: string): string | number | bigint {
  if (value === null || value === undefined || Number.isNaN(value)) return NaN;
  if (Number.isFinite(value) || value === Infinity || typeof value === "bigint")
    return value as number | bigint;
  if (typeof value !== "string" && typeof value !== "boolean" && value !== -Infinity)
    refuseValue(value, row, column);
  return formatText(String(value), `record ${row}`, column);
}

function formatText(text: string, where: string, column: string): string {
  return isWritable(text)
    ? guarded(text)
    : fail(`${where} has ${quote(text)} for ${quote(column)}, which holds NUL or half of a character`);
}
