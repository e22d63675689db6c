import { checkList, checkRecord } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { entry, namesOf } from "../../checks/names";
import { writeText } from "../text";

/**
 * Writes records as a CSV file that Excel reads as UTF-8. Null becomes NA. Text that a spreadsheet would
 * run as a formula, such as "=1+1", gets an apostrophe before it.
 */
export function writeCsv(records: readonly object[], path: string): void {
  checkList("records", records);
  records.forEach((record, n) => checkRecord(`record ${n}`, record));
  const columns = [...new Set(records.flatMap((record) => namesOf(record as Record<string, unknown>)))];
  if (columns.length === 0) fail("there is nothing to write: the records have no columns");
  const rows = records.map((record, n) =>
    columns.map((column) =>
      cellOf(entry(record as Record<string, unknown>, column), `record ${n} has`, column),
    ),
  );
  const { stringify } = require("csv-stringify/sync") as typeof import("csv-stringify/sync");
  // A negative number starts as a formula does, and must stay a number.
  const cast = {
    number: (value: number) => ({
      value: Number.isNaN(value) ? "NA" : String(value),
      escape_formulas: false,
    }),
  };
  writeText(
    path,
    stringify([columns.map(asText), ...rows], {
      bom: true,
      quoted_string: true,
      escape_formulas: true,
      cast,
    }),
  );
}

/** Some spreadsheets skip spaces before they look for a formula. */
function asText(text: string): string {
  return /^\s+[=+\-@]/.test(text) ? `'${text}` : text;
}

function cellOf(value: unknown, where: string, column: string): string | number {
  if (value === null || value === undefined) return NaN;
  if (typeof value === "string" || typeof value === "boolean") return asText(String(value));
  if (Number.isFinite(value) || value === Infinity) return value as number;
  return value === -Infinity
    ? String(value)
    : fail(`${where} ${quote(value)} for ${quote(column)}; a cell holds text, a number, a boolean or null`);
}
