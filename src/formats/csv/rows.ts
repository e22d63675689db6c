// From text to rows of cells.
import { fail } from "../../checks/errors";
import { hasGuard } from "./guard";
import type { CsvFile } from "./options";

export interface Row {
  readonly cells: string[];
  /** The line on which it starts. */
  readonly line: number;
}

/** The number of cells, without the empty ones at the end. */
export function rowWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

/** Gives each row in turn to `take`, until that returns "enough". */
export type RowReader = (take: (row: Row) => "enough" | void) => void;

const ENOUGH = new Error("enough rows");

export function rowReader({ path, isGuarded }: CsvFile, text: string, separator: string): RowReader {
  const { CsvError, parse } = require("csv-parse/sync") as typeof import("csv-parse/sync");
  const [input, delimiter] = separator === " " ? [withTabs(text), "\t"] : [text, separator];
  const dialect = {
    delimiter,
    record_delimiter: "\n",
    quote: !quotesAreText(input, delimiter),
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
  };
  const trimmed = (cell: string): string => (isGuarded && hasGuard(cell) ? cell : cell.trim());
  return (take) => {
    let line = 1;
    function on_record(cells: string[], { lines }: { lines: number }): null {
      if (take({ cells: cells.map(trimmed), line }) === "enough") throw ENOUGH;
      line = lines + 1;
      return null;
    }
    try {
      parse(input, { ...dialect, on_record });
    } catch (error) {
      if (error === ENOUGH) return;
      if (!(error instanceof CsvError)) throw error;
      refuseQuote(`${path}, line ${line}`, error as never);
    }
  };
}

function refuseQuote(where: string, { code, index }: { code: string; index: number }): never {
  const cause =
    code === "CSV_QUOTE_NOT_CLOSED"
      ? "a quote is opened and never closed"
      : 'a value goes on after its closing quote. Put the whole value in quotes, and double its own, as in "5"" pipe"';
  return fail(`${where}, column ${index + 1}: ${cause}`);
}

/** Each run of spaces between two values becomes a tab. */
function withTabs(text: string): string {
  return text
    .replace(/(?<!\S)((?:"[^"\n]*")+|"\S[^"]*")|[ \t]+/g, (_, quoted?: string) => quoted ?? "\t")
    .replace(/^\t|\t$/gm, "");
}

/**
 * Many files of words quote nothing, and have " as a word. There a cell opens a quote that it doesn't close,
 * and yet its line is a whole row, which it wouldn't be if the quote hid a separator or a line break.
 */
function quotesAreText(text: string, separator: string): boolean {
  if (!text.includes('"')) return false;
  const inCell = `[^"${separator}\\n]`;
  const onlyAlone = !new RegExp(`${inCell}"|"${inCell}|""`).test(text);
  // Quoted prose often holds commas and breaks, and can look like whole rows by chance. It seldom holds tabs.
  if (!onlyAlone && separator !== "\t") return false;
  const closed = `"${inCell}*(?:""${inCell}*)*" *(?![^${separator}\\n])`;
  if (!new RegExp(`(?:^|[${separator}]) *(?!${closed})"`, "m").test(text)) return false;
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const countCells = (line: string): number => line.split(separator).length;
  const least = Math.max(countCells(lines[0]), onlyAlone ? 1 : 2);
  const counts = new Set(lines.filter((line, k) => k === 0 || !line.includes('"')).map(countCells));
  return lines.every(
    (line) => !line.includes('"') || (countCells(line) >= least && counts.has(countCells(line))),
  );
}
