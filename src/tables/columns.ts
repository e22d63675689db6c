// A table is columns of cells. What a column holds is said when it is read.
import { fail, list, quote, TrelliumError } from "../checks/errors";
import { textOf, type Cell, type Format } from "./cells";

export interface Table {
  readonly source: Source;
  readonly columns: readonly Column[];
  /** The number of rows. */
  readonly length: number;
}

export interface Column {
  readonly source: Source;
  /** As the table spells it. */
  readonly name: string;
  readonly cells: readonly Cell[];
  readonly format: Format;
  /** The values that `tableOf` was given, such as Dates. */
  readonly given?: ArrayLike<unknown>;
  /** The `missing` option, where it goes by column. Advice must repeat the other columns' lists. */
  readonly missingByColumn?: ReadonlyMap<string, readonly string[]>;
}

/** A file or some records. Each has its own words for a place, and its own options to advise. */
export interface Source {
  /** A path, or "the table". */
  readonly name: string;
  /** That, with the line that names the columns, if there is one. */
  readonly header: string;
  /** "line 7" of a file, or "row 5" of records. */
  place(row: number): string;
  /** Which columns there are, and where the wanted one may have gone. */
  whyNoColumn(isWanted: (name: string) => boolean): string;
  whyNoNumber(text: string, column: Column): Problem;
}

/** What is wrong with a cell, in words that follow its text, and the way out. */
export interface Problem {
  readonly cause: string;
  readonly advice?: string;
}

export class BadCell extends TrelliumError {
  /** The place, the cell and the cause, without the advice. */
  readonly brief: string;

  constructor({ source, name, cells }: Column, row: number, { cause, advice }: Problem) {
    const fault = `${quote(textOf(cells[row]))} ${cause}`;
    super(
      `${source.name}, ${source.place(row)}, column ${quote(name)}: ${fault}${advice ? `. ${advice}` : ""}`,
    );
    this.brief = `${source.place(row)}: ${fault}`;
  }
}

export function refuseCell(column: Column, row: number, cause: string, advice?: string): never {
  throw new BadCell(column, row, { cause, advice });
}

export function textsOf({ cells }: Column): string[] {
  return cells.map(textOf);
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
export function findColumn({ source, columns }: Table, name: string): Column {
  if (typeof name !== "string")
    fail(`a column's name is a string, such as ${quote(columns[0]?.name)}, but got ${quote(name)}`);
  const exact = columns.find((column) => column.name === name);
  if (exact) return exact;
  const isAlike = (text: string): boolean => folded(text) === folded(name.trim());
  const alike = columns.filter((column) => isAlike(column.name));
  if (alike.length > 1)
    fail(
      `${source.header}: ${quote(name)} could be any of the columns ${list(alike.map(({ name }) => name))}`,
    );
  return alike[0] ?? fail(`${source.name} has no column ${quote(name)}; ${source.whyNoColumn(isAlike)}`);
}
