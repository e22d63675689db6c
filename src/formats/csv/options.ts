import { checkChoice, checkCount, checkList, checkOptions } from "../../checks/arguments";
import { asCode, fail, quote } from "../../checks/errors";
import { checkNames } from "../../checks/names";
import { range } from "../../numerics/arrays";
import { THOUSANDS, type Format } from "../../tables/cells";
import { checkMissing, type Missing } from "../../tables/missing";

export interface CsvOptions {
  /** "utf-8" by default. Korean Excel saves "euc-kr". */
  encoding?: string;
  /** By default it is found from the first lines. " " is any run of spaces and tabs. */
  separator?: "," | ";" | "\t" | "|" | " ";
  decimal?: "." | ",";
  /** What stands between groups of digits: ",", ".", " " or "'". */
  thousands?: string;
  /** Names for a file with no header. */
  columns?: readonly string[];
  /** The spellings of a missing value, in place of the usual ones, for all columns or by column. An empty cell is always missing. */
  missing?: Missing;
  /** Lines to leave out, counted from 1: a title, units or totals. An empty list turns off the checks for them. */
  skipLines?: readonly number[];
  /** Lines to take as they stand: data that looks like units or totals, or names that look like data. */
  keepLines?: readonly number[];
}

/** A file, and how the user asked for it to be read. */
export interface CsvFile {
  readonly path: string;
  readonly options: CsvOptions;
  readonly format: Format;
  /** Whether it has the form that `writeCsv` gives, in which an apostrophe guards some text. */
  readonly isGuarded: boolean;
}

export function checkCsvOptions(options: CsvOptions): void {
  checkOptions("readCsv", options, [
    "encoding",
    "separator",
    "decimal",
    "thousands",
    "columns",
    "missing",
    "skipLines",
    "keepLines",
  ]);
  const { separator, decimal, thousands, columns, missing = [], skipLines = [], keepLines = [] } = options;
  checkMark("separator", separator, [",", ";", "\t", "|", " "]);
  checkMark("thousands", thousands, Object.keys(THOUSANDS));
  if (decimal !== undefined) checkChoice("decimal", decimal, [".", ","]);
  if (decimal !== undefined && decimal === thousands)
    fail(`decimal and thousands are both ${quote(decimal)}`);
  if (columns !== undefined) checkNames("columns", columns);
  checkMissing(missing);
  checkList("skipLines", skipLines);
  for (const line of skipLines) checkCount("a line to skip", line, 1);
  checkList("keepLines", keepLines);
  for (const line of keepLines) checkCount("a line to keep", line, 1);
}

function checkMark(what: string, mark: string | undefined, marks: string[]): void {
  if (mark !== undefined && mark !== null && !marks.includes(mark))
    fail(`${what} is ${quote(mark)}; it must be one of ${marks.map(quote).join(", ")}`);
}

/** Whether the user has said that this line is to be taken as it stands. */
export function isKeptLine({ options }: CsvFile, line: number): boolean {
  return options.skipLines?.length === 0 || options.keepLines?.includes(line) === true;
}

/** The option to pass, with the lines from `first` to `last` added to those that it has. */
export function withLines(
  { options }: CsvFile,
  option: "skipLines" | "keepLines",
  first: number,
  last = first,
): string {
  const lines = new Set([...(options[option] ?? []), ...range(last - first + 1).map((k) => first + k)]);
  return `${option}: ${asCode([...lines].sort((a, b) => a - b))}`;
}
