// From rows to columns. Every row must fit the header.
import { fail, plural } from "../../checks/errors";
import { StrayLine } from "./stray-line";
import { couldBeNumber } from "../../tables/cells";
import { namesSource, readHeader, rowNamesHint, type Head, type Header } from "./header";
import type { CsvFile } from "./options";
import { rowReader, rowWidth, type Row, type RowReader } from "./rows";

/** A file's cells as text, column by column. */
export interface Grid extends CsvFile, Header {
  readonly separator: string;
  readonly cells: readonly (readonly string[])[];
  /** The line on which each row starts. */
  readonly lines: readonly number[];
}

const HEAD_ROWS = 50;

export function readGrid(file: CsvFile, text: string, separator: string): Grid {
  const eachRow = rowReader(file, text, separator);
  const head = readHead(eachRow, text);
  const header = readHeader(file, head, separator);
  const cells = header.names.map((): string[] => []);
  const lines: number[] = [];
  // In a file of one column, "" or a blank line is how programs write a missing value.
  const typed = cells.length === 1 ? text.split("\n") : [];
  const blanks = missingLines(file, typed, header.headerLine ?? head[0]?.line);
  eachRow((row) => {
    const width = rowWidth(row.cells);
    const isValue = width > 0 || blanks.has(row.line) || typed[row.line - 1]?.includes('""');
    if (row.line <= (header.headerLine ?? 0) || !isValue) return;
    if (row.cells.length < cells.length || width > cells.length) refuseRow(file, header, head, row);
    cells.forEach((column, k) => column.push(row.cells[k]));
    lines.push(row.line);
  });
  return { ...file, ...header, separator, cells, lines };
}

/** The blank lines between the first line and the last value, unless the file is double-spaced. */
function missingLines({ options }: CsvFile, typed: readonly string[], first: number): Set<number> {
  const skipped = new Set(options.skipLines);
  const isBlank = (text: string): boolean => /^[\s,;]*$/.test(text);
  const below = typed.slice(first, typed.findLastIndex((text) => !isBlank(text)) + 1);
  const isDoubleSpaced = below.length > 2 && below.every((text, k) => isBlank(text) === (k % 2 === 0));
  const blanks = below.flatMap((text, k) =>
    isBlank(text) && !skipped.has(first + k + 1) ? first + k + 1 : [],
  );
  return new Set(isDoubleSpaced ? [] : blanks);
}

function readHead(eachRow: RowReader, text: string): Head {
  const rows: Row[] = [];
  eachRow((row) => (rowWidth(row.cells) > 0 && rows.push(row) === HEAD_ROWS ? "enough" : undefined));
  const typed = text.split("\n", rows.at(-1)?.line ?? 0);
  return rows.map((row) => ({ ...row, typed: typed[row.line - 1] }));
}

function refuseRow(file: CsvFile, header: Header, head: Head, row: Row): never {
  const problem = `${file.path}, line ${row.line} has ${plural(row.cells.length, "value")}, but ${namesSource(header)} names ${plural(header.names.length, "column")}.`;
  const width = rowWidth(row.cells);
  if (width > header.names.length) return fail([problem, ...hintsForLong(file, header, head, row)].join(" "));
  if (width > 1) fail(problem);
  throw new StrayLine(row.line, (advice) => `${problem} If it is a title or a note, pass ${advice}.`);
}

function hintsForLong(file: CsvFile, { names, headerLine }: Header, head: Head, row: Row): string[] {
  const place = head.findIndex(({ line }) => line === row.line);
  const below = head.slice(place + 1);
  const alike = below.filter(({ cells }) => cells.length === row.cells.length);
  // Where the rows below have this row's shape, the fault may be in the header.
  const isUsual = headerLine && place >= 0 && place <= 10 && alike.length >= below.length / 2;
  const isOneShort = isUsual && place === 1 && rowWidth(row.cells) === names.length + 1;
  return [
    names.length === 1 && couldBeNumber(head[place]?.typed.trim() ?? "")
      ? 'If it is one number, pass decimal: "," or thousands: ",".'
      : "A value that holds the separator, such as a decimal comma, must be in quotes.",
    isOneShort && `If each row starts with a name of its own, ${rowNamesHint(file, head[0])}.`,
  ].filter((hint) => typeof hint === "string");
}
