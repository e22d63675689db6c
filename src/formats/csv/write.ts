import { fail, quote } from "../../checks/errors";
import { range } from "../../numerics/arrays";
import { USUAL_MISSING, type Cell } from "../../tables/cells";
import { allColumns, cellsOf } from "../../tables/columns-of";
import { isWritable, writeText } from "../text";
import { guarded } from "./guard";

/**
 * Writes records or an Arquero table as a CSV file that Excel reads as UTF-8. Null becomes NA. Text that would be
 * taken for something else, such as "=1+1" or "NA", gets an apostrophe before it, which `readCsv` takes off.
 */
export function writeCsv(records: Iterable<object>, path: string): void {
  const { names, values } = allColumns(records);
  if (names.length === 0) fail("there is nothing to write: the records have no columns");
  writeText(path, csvText(names, values));
}

/** `values` has a list for each of the `names`. */
export function csvText(names: readonly string[], values: readonly (readonly unknown[])[]): string {
  const header = names.map((name) =>
    USUAL_MISSING.includes(name) ? name : formatText(name, "the header", name),
  );
  const columns = values.map((column, k) => cellsOf(column, names[k]));
  const rows = range(values[0].length).map((n) => {
    const cells = columns.map((column, k) => formatCell(column[n], n, names[k]));
    // A row of empty cells would be read as no row.
    return cells.every((cell) => cell === "") ? cells.map(() => NaN) : cells;
  });
  const { stringify } = require("csv-stringify/sync") as typeof import("csv-stringify/sync");
  const cast = { number: (value: number) => (Number.isNaN(value) ? "NA" : String(value)) };
  return stringify([header, ...rows], { bom: true, quoted_string: true, cast });
}

/** "-Infinity" is no number to a spreadsheet, which would run it. */
function formatCell(cell: Cell, row: number, column: string): string | number | bigint {
  if (typeof cell === "string" || cell === -Infinity)
    return formatText(String(cell), `record ${row}`, column);
  return cell ?? NaN;
}

function formatText(text: string, where: string, column: string): string {
  return isWritable(text)
    ? guarded(text)
    : fail(`${where} has ${quote(text)} for ${quote(column)}, which holds NUL or half of a character`);
}
