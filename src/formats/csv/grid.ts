// From rows to columns. Every row must fit the header.
import { fail, plural } from "../../checks/errors";
import { StrayLine } from "./advice";
import { couldBeNumber } from "../../tables/cells";
import { namesSource, type Grid } from "../../tables/columns";
import { readHeader, rowNamesHint, type Head, type Header } from "./header";
import type { Source } from "./options";
import { rowReader, rowWidth, type Row, type RowReader } from "./rows";

const HEAD_ROWS = 50;

export function readGrid(source: Source, text: string, separator: string): Grid {
  const eachRow = rowReader(source, text, separator);
  const head = readHead(eachRow, text);
  const header = readHeader(source, head, separator);
  const cells = header.names.map((): string[] => []);
  const lines: number[] = [];
  // In a file of one column, "" or a blank line is how programs write a missing value.
  const typed = cells.length === 1 ? text.split("\n") : [];
  const blanks = missingLines(source, typed, header.headerLine ?? head[0]?.line);
  eachRow((row) => {
    const width = rowWidth(row.cells);
    const isValue = width > 0 || blanks.has(row.line) || typed[row.line - 1]?.includes('""');
    if (row.line <= (header.headerLine ?? 0) || !isValue) return;
    if (row.cells.length < cells.length || width > cells.length) refuseRow(source, header, head, row);
    cells.forEach((column, k) => column.push(row.cells[k]));
    lines.push(row.line);
  });
  return { ...source, ...header, separator, cells, lines };
}

/** The blank lines between the first line and the last value, unless the file is double-spaced. */
function missingLines({ options }: Source, typed: readonly string[], first: number): Set<number> {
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

function refuseRow(source: Source, header: Header, head: Head, row: Row): never {
  const problem = `${source.path}, line ${row.line} has ${plural(row.cells.length, "value")}, but ${namesSource(header)} names ${plural(header.names.length, "column")}.`;
  const width = rowWidth(row.cells);
  if (width > header.names.length)
    return fail([problem, ...hintsForLong(source, header, head, row)].join(" "));
  if (width > 1) fail(problem);
  throw new StrayLine(row.line, (advice) => `${problem} If it is a title or a note, pass ${advice}.`);
}

function hintsForLong(source: Source, { names, headerLine }: Header, head: Head, row: Row): string[] {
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
    isOneShort && `If each row starts with a name of its own, ${rowNamesHint(source, head[0])}.`,
  ].filter((hint) => typeof hint === "string");
}
