import { fail, list, quote } from "../../checks/errors";

/** A file's cells as text, column by column. */
export interface Grid {
  readonly path: string;
  readonly headerLine: number;
  readonly names: readonly string[];
  readonly cells: readonly (readonly string[])[];
  /** The line on which each row starts. */
  readonly lines: readonly number[];
  readonly decimal: "." | ",";
}

export interface Column {
  readonly cells: readonly string[];
  /** Stops with the file, the line and the column of a row, and then `cause`. */
  refuse(row: number, cause: string): never;
}

export function isMissing(cell: string): boolean {
  return cell === "" || cell === "NA" || cell === "n/a" || cell === "N/A";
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
export function columnOf(grid: Grid, name: string): Column {
  const { path, names, lines, headerLine } = grid;
  if (typeof name !== "string")
    fail(`a column's name is a string, such as ${quote(names[0])}, but got ${quote(name)}`);
  const isAlike = (text: string): boolean => folded(text) === folded(name.trim());
  const found = names.includes(name) ? [name] : names.filter(isAlike);
  if (found.length > 1)
    fail(`${path}, line ${headerLine}: ${quote(name)} could be any of the columns ${list(found)}`);
  if (found.length === 0) {
    const below = lines.slice(0, 5).find((_, row) => grid.cells.some((cells) => isAlike(cells[row])));
    const hint = below
      ? ` Line ${below} has it, so what is above may be a title: pass skipLines: [${headerLine}].`
      : "";
    fail(`${path} has no column ${quote(name)}; line ${headerLine} names ${list(names)}.${hint}`);
  }
  const cells = grid.cells[names.indexOf(found[0])];
  return {
    cells,
    refuse: (row, cause) =>
      fail(`${path}, line ${lines[row]}, column ${quote(found[0])}: ${quote(cells[row])} ${cause}`),
  };
}
