import { checkChoice, checkOptions } from "../checks/arguments";
import { range } from "../numerics/arrays";
import { withMissing, type Grid } from "./columns";
import { columnsOf, refuseValue, withIsoDates } from "./columns-of";
import { checkCsvOptions, type Missing } from "../formats/csv/options";
import { dataTable, type DataTable } from "./data-table";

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
  checkCsvOptions(options);
  const { names, values, length } = columnsOf(rows);
  const grid: Grid = {
    path: "the table",
    options: {},
    format: {
      decimal: ".",
      thousands,
      missing: Array.isArray(missing) ? [...missing] : [],
      isFromRecords: true,
    },
    names,
    values,
    cells: values.map((column, k) => withIsoDates(column).map((value, row) => asCell(value, row, names[k]))),
    lines: range(length),
  };
  return dataTable(withMissing(grid, missing));
}

/** As text, a value passes the same checks as a file's. A number's text gives back the very same number. */
function asCell(value: unknown, row: number, column: string): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  const isPlain = ["string", "number", "boolean", "bigint"].includes(typeof value);
  return isPlain ? String(value) : refuseValue(value, row, column);
}
