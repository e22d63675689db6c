import { checkChoice, checkCount, checkList, checkOptions } from "../../checks/arguments";
import { fail, plural, quote, TrelliumError } from "../../checks/errors";
import { argmax } from "../../numerics/arrays";
import { readText } from "../text";
import type { Grid } from "./columns";
import { checkNoStrayRows } from "./stray-rows";
import { dataTable, type DataTable } from "./table";

export interface CsvOptions {
  /** "utf-8" by default. Korean Excel saves "euc-kr". */
  encoding?: string;
  /** By default it is found from the first lines. */
  separator?: "," | ";" | "\t" | "|";
  decimal?: "." | ",";
  /** Lines to leave out, counted from 1: a title, units or totals. Giving this turns off the check for such rows. */
  skipLines?: readonly number[];
}

const SEPARATORS = [",", ";", "\t", "|"];
const MOST_COLUMNS = 20_000;

/** Reads a table whose first row names the columns. Commas, semicolons or tabs separate the values. */
export function readCsv(path: string, options: CsvOptions = {}): DataTable {
  checkOptions("readCsv", options, ["encoding", "separator", "decimal", "skipLines"]);
  const { decimal = ".", skipLines = [] } = options;
  checkChoice("decimal", decimal, [".", ","]);
  checkList("skipLines", skipLines);
  for (const line of skipLines) checkCount("a line to skip", line, 1);
  const skipped = new Set(skipLines);
  let line = 0;
  const whole = readText(path, options.encoding).replace(/\r\n?/g, "\n");
  // Excel takes a first line such as "sep=;" as the file's separator.
  const declared = /^"?sep=([,;\t|])"?[,;\t]*$/i.exec(whole.slice(0, whole.indexOf("\n")))?.[1];
  if (declared) skipped.add(1);
  const text =
    skipped.size === 0
      ? whole
      : whole.replace(/[^\n]*\n?/g, (content) => (skipped.has(++line) ? "\n" : content));
  const separator = options.separator ?? declared ?? separatorOf(text);
  checkChoice("separator", separator, SEPARATORS);
  const grid = { ...gridOf(path, text, separator), decimal };
  if (!options.skipLines) checkNoStrayRows(grid);
  return dataTable(grid);
}

/** The separator that splits most of the first lines alike, and of those the one that splits them most. */
function separatorOf(text: string): string {
  const lines = text
    .slice(0, 1_000_000)
    .replace(/"[^"]*"/g, "x")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(0, 20);
  const merits = SEPARATORS.slice(0, 3).map((separator) => {
    const counts = lines.map((line) => line.split(separator).length - 1);
    const usual = counts.toSorted((a, b) => a - b)[counts.length >> 1];
    return counts[0] > 0 || usual > 0
      ? counts.filter((count) => count > 0).length + Number(counts[0] > 0) + counts[0] / MOST_COLUMNS
      : 0;
  });
  return SEPARATORS[argmax(merits)];
}

function gridOf(path: string, text: string, separator: string): Omit<Grid, "decimal"> {
  let header: { names: string[]; headerLine: number; cells: string[][] } | undefined;
  const lines: number[] = [];
  eachRow(path, text, separator, (row, line) => {
    const width = row.findLastIndex((cell) => cell !== "") + 1;
    if (width === 0) return;
    if (!header)
      return void (header = {
        names: namesIn(row.slice(0, width), `${path}, line ${line}`),
        headerLine: line,
        cells: row.slice(0, width).map(() => []),
      });
    const { names, headerLine, cells } = header;
    if (row.length < names.length || width > names.length) {
      const cause =
        lines.length < 10 && width > names.length
          ? `If what is above it is a title, pass skipLines: [${[headerLine, ...lines].join(", ")}]. `
          : "";
      fail(
        `${path}, line ${line} has ${plural(row.length, "value")}, but line ${headerLine} names ${plural(names.length, "column")}. ${cause}A value that holds the separator, such as a decimal comma, must be in quotes.`,
      );
    }
    cells.forEach((column, k) => column.push(row[k]));
    lines.push(line);
  });
  return { path, lines, ...(header ?? fail(`${path} is empty; its first line should name the columns`)) };
}

function namesIn(row: string[], where: string): string[] {
  if (row.length > MOST_COLUMNS)
    fail(`${where} names ${row.length} columns, and the limit is ${MOST_COLUMNS}`);
  const names = row.map((name, k) => name || `column ${k + 1}`);
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) fail(`${where}: two columns are named ${quote(name)}`);
    seen.add(name);
  }
  return names;
}

function eachRow(
  path: string,
  text: string,
  delimiter: string,
  take: (row: string[], line: number) => void,
): void {
  const { parse } = require("csv-parse/sync") as typeof import("csv-parse/sync");
  let line = 1;
  function on_record(row: string[], { lines }: { lines: number }): null {
    take(
      row.map((cell) => cell.trim()),
      line,
    );
    line = lines + 1;
    return null;
  }
  try {
    parse(text, { delimiter, record_delimiter: "\n", trim: true, relax_column_count: true, on_record });
  } catch (error) {
    if (error instanceof TrelliumError) throw error;
    const { code, index } = error as { code: string; index: number };
    const cause =
      code === "CSV_QUOTE_NOT_CLOSED"
        ? "a quote is opened and never closed"
        : 'a quote stands inside a value. Put the whole value in quotes, and double its own, as in "5"" pipe"';
    fail(`${path}, line ${line}, column ${index + 1}: ${cause}`);
  }
}
