import { isRecord } from "../checks/arguments";
import { fail, list, quote } from "../checks/errors";
import type { Format } from "./cells";
import { withLines, type Missing, type Source } from "../formats/csv/options";

/** A file's cells as text, column by column. */
export interface Grid extends Source {
  /** Undefined where the `columns` option gave the names. */
  readonly headerLine?: number;
  /** Undefined for records. */
  readonly separator?: string;
  readonly names: readonly string[];
  readonly cells: readonly (readonly string[])[];
  /** The line on which each row starts or, for records, each one's place. */
  readonly lines: readonly number[];
  /** For records, the values of which the cells are the text. */
  readonly values?: readonly (readonly unknown[])[];
}

export interface Column {
  /** As the table spells it. */
  readonly name: string;
  readonly cells: readonly string[];
  readonly format: Format;
  /** Stops with the file, the line and the column of a row, and then `cause`. */
  refuse(row: number, cause: string): never;
}

/** Text without its differences of case, width, spacing and invisible characters. */
export function folded(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ");
}

/** The column with this name or, failing that, the one whose name differs only by case. */
export function findColumn(grid: Grid, name: string): Column {
  const { path, names, headerLine, format } = grid;
  if (typeof name !== "string")
    fail(`a column's name is a string, such as ${quote(names[0])}, but got ${quote(name)}`);
  const isAlike = (text: string): boolean => folded(text) === folded(name.trim());
  const found = names.includes(name) ? [name] : names.filter(isAlike);
  if (found.length > 1)
    fail(
      `${path}${headerLine ? `, line ${headerLine}` : ""}: ${quote(name)} could be any of the columns ${list(found)}`,
    );
  if (found.length === 0)
    fail(
      `${path} has no column ${quote(name)}; ${format.isFromRecords ? "it has" : `${namesSource(grid)} names`} ${list(names) || "none"}.${missingColumnHint(grid, isAlike)}`,
    );
  const cells = grid.cells[names.indexOf(found[0])];
  return {
    name: found[0],
    cells,
    format: columnFormat(format, found[0]),
    refuse: (row, cause) =>
      fail(`${path}, ${placeOf(grid, row)}, column ${quote(found[0])}: ${quote(cells[row])} ${cause}`),
  };
}

function columnFormat(format: Format, name: string): Format {
  const { missingByColumn, missing } = format;
  return missingByColumn
    ? { ...format, column: name, missing: missingByColumn.get(name) ?? missing }
    : format;
}

/** The grid with any spellings of a missing value that were given column by column. */
export function withMissing(grid: Grid, missing?: Missing): Grid {
  if (!isRecord(missing)) return grid;
  const lists = Object.entries(missing as Record<string, readonly string[]>);
  const missingByColumn = new Map(lists.map(([name, list]) => [findColumn(grid, name).name, [...list]]));
  return { ...grid, format: { ...grid.format, missingByColumn } };
}

/** "line 7" of a file, or "row 5" of records, which count from 0. */
export function placeOf({ lines, format }: Grid, row: number): string {
  return `${format.isFromRecords ? "row" : "line"} ${lines[row]}`;
}

/** What gave the names, as a message says it. */
export function namesSource({ headerLine }: Pick<Grid, "headerLine">): string {
  return headerLine ? `line ${headerLine}` : "the columns option";
}

/** A hint for a name that the header lacks. */
function missingColumnHint(grid: Grid, isAlike: (text: string) => boolean): string {
  const { names, lines, headerLine } = grid;
  if (!headerLine) return "";
  const below = lines
    .slice(0, 5)
    .find((_, row) => grid.cells.some((cells) => cells[row].split(/[;\t]/).some(isAlike)));
  if (below)
    return ` Line ${below} has it, so what is above may be a title: pass ${withLines(grid, "skipLines", headerLine, below - 1)}.`;
  const separator = ["|", ";", "\t", ",", " "].find((mark) =>
    [names[0], grid.cells[0][0]].every((cell) => cell?.includes(mark)),
  );
  return separator && (names.length === 1 || names[0].split(separator).some(isAlike))
    ? ` If ${quote(separator)} separates the columns, pass separator: ${quote(separator)}.`
    : "";
}
