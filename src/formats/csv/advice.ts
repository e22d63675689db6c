// What to say of a file that is no plain table. Advice is followed here before it is given, so that it is whole.
import { asCode, fail, plural, TrelliumError } from "../../checks/errors";
import { range } from "../../numerics/arrays";
import { couldBeNumber, isNumber } from "../../tables/cells";
import type { Grid } from "./grid";
import type { CsvOptions } from "./options";
import { StrayLine } from "./stray-line";

/** Reads the file with these options. With `lines`, it reads only so many. */
export type GridReader = (options: CsvOptions, lines?: number) => Grid;

interface Trial {
  readonly options: CsvOptions;
  /** One of these is there. */
  readonly grid?: Grid;
  readonly error?: TrelliumError;
}

interface Title {
  /** Those that leave it out. */
  readonly options: CsvOptions;
  /** The first line of the table below it, and that table's number of columns. */
  readonly start: number;
  readonly width: number;
}

const [MOST_STRAYS, MOST_TITLES, TRIAL_LINES] = [10, 20, 50];
/** A spreadsheet puts a note in quotes if it holds a comma. */
const NOTE = /^"?#/;

/** The file's grid, or an error with every option that it needs. */
export function readOrAdvise(read: GridReader, options: CsvOptions, text: string, path: string): Grid {
  const { grid, error } = attempt(read, options);
  if (grid) return grid;
  const top = text.split("\n", 2000);
  const title = findTitle(read, options, top);
  const found = withoutStrays(read, title?.options ?? options);
  const advice = asAdvice(found, options);
  if (title)
    fail(
      `${path}, line ${title.start} has ${plural(title.width, "value")}, and seems to start the table. To leave out the title, pass ${advice}.`,
    );
  const notes = countNotes(top, options);
  if (notes > 1 && !found.grid) {
    const below = withoutStrays(read, skipping(options, linesUpTo(notes)));
    fail(`${path} starts with notes. Pass ${asAdvice(below, options)}. ${below.error?.message ?? ""}`.trim());
  }
  if (error instanceof StrayLine) fail(error.worded(advice));
  throw error;
}

function attempt(read: GridReader, options: CsvOptions, lines?: number): Trial {
  try {
    return { options, grid: read(options, lines) };
  } catch (error) {
    if (error instanceof TrelliumError) return { options, error };
    throw error;
  }
}

/** Leaves out each stray line in turn. */
function withoutStrays(read: GridReader, options: CsvOptions, lines?: number, left = MOST_STRAYS): Trial {
  const trial = attempt(read, options, lines);
  if (!(trial.error instanceof StrayLine) || left === 0) return trial;
  const { line, columns = options.columns } = trial.error;
  return withoutStrays(read, { ...skipping(options, [line]), columns }, lines, left - 1);
}

/** A title is the fewest first lines that leave a table, where none of them could be a row of that table. */
function findTitle(read: GridReader, options: CsvOptions, top: readonly string[]): Title | undefined {
  const lines = linesUpTo(top.length).filter((line) => isRead(top, line, options));
  const notes = lines.indexOf(countNotes(top, options)) + 1;
  // Failing all of the notes, the last of them may hold the names.
  const counts = [notes, notes - 1, ...range(MOST_TITLES).map((k) => notes + k + 1)];
  const decimals = options.decimal || options.thousands ? [options.decimal] : [undefined, "," as const];
  for (const count of counts.filter((count) => count > 0 && count < lines.length))
    for (const decimal of decimals) {
      const [title, start] = [lines.slice(0, count), lines[count]];
      const untitled = { ...skipping(options, linesUpTo(title[count - 1])), decimal };
      const { grid, options: needed } = withoutStrays(read, untitled, start + TRIAL_LINES);
      if (!grid || grid.lines.length === 0 || needed.skipLines?.includes(start)) continue;
      if (decimal !== options.decimal && !hasDecimalCommas(grid)) continue;
      if (title.every((line) => isAbove(top[line - 1], top[start - 1], grid)))
        return { options: untitled, start, width: grid.names.length };
    }
}

/** Whether a line is no part of the table that `header` starts. A comma with a space after it is prose. */
function isAbove(line: string, header: string, { separator, names }: Grid): boolean {
  if (NOTE.test(header) && header.includes(", ")) return false;
  if (NOTE.test(line) && (!NOTE.test(header) || /^#\s/.test(line))) return true;
  const plain = header.includes(", ") ? line : line.replaceAll(", ", " ");
  const cells = plain.replace(/"[^"]*"/g, "x").split(separator === " " ? /\s+/ : separator);
  // A heading that spans columns leaves empty cells. Only the first column of a table may lack a name.
  const width = cells.filter((cell, k) => k === 0 || cell.trim() !== "").length;
  // Numbers under a line that is one cell shorter are more likely a row with a comma in one value.
  if (width === names.length - 1 && width > 1 && names.some(couldBeNumber)) return false;
  return separator === " " ? width !== names.length : width < Math.max(2, names.length);
}

function isRead(top: readonly string[], line: number, { skipLines = [] }: CsvOptions): boolean {
  return top[line - 1].trim() !== "" && !skipLines.includes(line);
}

/** The last line of the notes that start the file, or 0. */
function countNotes(top: readonly string[], options: CsvOptions): number {
  const lines = linesUpTo(top.length).filter((line) => isRead(top, line, options));
  return lines[lines.findIndex((line) => !NOTE.test(top[line - 1])) - 1] ?? 0;
}

function linesUpTo(last: number): number[] {
  return range(last).map((k) => k + 1);
}

function skipping(options: CsvOptions, lines: readonly number[]): CsvOptions {
  const skipLines = [...new Set([...(options.skipLines ?? []), ...lines])].sort((a, b) => a - b);
  return { ...options, skipLines };
}

function asAdvice({ options, grid }: Trial, given: CsvOptions): string {
  const needsComma = !given.decimal && !given.thousands && grid && hasDecimalCommas(grid);
  return [
    options.columns !== given.columns && `columns: ${asCode(options.columns ?? [])}`,
    `skipLines: ${asCode(options.skipLines ?? [])}`,
    needsComma && 'decimal: ","',
  ]
    .filter(Boolean)
    .join(" and ");
}

/** 2,5 can be nothing else, where 2,500 can. */
function hasDecimalCommas({ cells }: Grid): boolean {
  const isPlain = (cell: string): boolean => /,(?!\d{3}$)/.test(cell) && isNumber(cell, { decimal: "," });
  return cells.some((column) => column.slice(0, TRIAL_LINES).some(isPlain));
}
