// What the first rows say about the columns' names.
import { asCode, fail, plural, quote } from "../../checks/errors";
import { StrayLine } from "./stray-line";
import { couldBeNumber, isMissing, type Format } from "../../tables/cells";
import { folded } from "../../tables/columns";
import { isDateOrTime } from "../../tables/dates";
import { unguarded } from "./guard";
import { isKeptLine, withLines, type CsvFile } from "./options";
import { rowWidth, type Row } from "./rows";

/** The first rows that aren't empty, each with its first line as it was typed. */
export type Head = readonly (Row & { readonly typed: string })[];

export interface Header {
  readonly names: readonly string[];
  /** Undefined where the `columns` option gave the names. */
  readonly headerLine?: number;
}

const MOST_COLUMNS = 20_000;
/** The name of any first column that has none. */
const ROW_NAMES = "column 1";
/** As in 1,5 or 1,234.5 or "Kim, J". */
const COMMA_IN_VALUE = /(?<![\d.])\d+,(\d+(?![\d.])|\d{3}\.)|\p{L}, /u;

export function readHeader(file: CsvFile, head: Head, separator: string): Header {
  const { path, options, isGuarded } = file;
  if (options.columns) return givenHeader(file, options.columns, head[0]);
  if (head.length === 0) fail(`${path} is empty; its first line should name the columns`);
  const { cells, line } = head[0];
  const where = `${path}, line ${line}`;
  checkWidth(where, rowWidth(cells));
  const typed = cells.slice(0, rowWidth(cells)).map((name) => (isGuarded ? unguarded(name) : name));
  // NumPy writes its header as a comment.
  if (typed[0] === "#" && head[1]?.cells.length === typed.length - 1) typed.shift();
  else if (hasRowNames(file, head, separator)) typed.unshift("");
  else if (!isKeptLine(file, line)) checkIsHeader(file, head);
  const names = typed.map((name, k) => name || `column ${k + 1}`);
  checkDistinct(where, names, line);
  return { names, headerLine: line };
}

/** What gave the names, as a message says it. */
export function namesSource({ headerLine }: Header): string {
  return headerLine ? `line ${headerLine}` : "the columns option";
}

function checkDistinct(where: string, names: readonly string[], line: number): void {
  const counts = new Map<string, number>();
  const numbered = names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
  const twice = names.find((name, k) => name !== numbered[k]);
  if (twice === undefined) return;
  const problem = `${where}: two columns are named ${quote(twice)}.`;
  throw new StrayLine(line, (advice) => `${problem} To tell them apart, pass ${advice}.`, numbered);
}

function checkWidth(where: string, width: number): void {
  if (width > MOST_COLUMNS) fail(`${where} names ${width} columns, and the limit is ${MOST_COLUMNS}`);
}

function givenHeader(file: CsvFile, columns: readonly string[], first?: Row): Header {
  checkWidth("the columns option", columns.length);
  const isHeader = first && columns.every((name, k) => folded(name) === folded(first.cells[k] ?? ""));
  if (isHeader && !isKeptLine(file, first.line))
    fail(
      `${file.path}, line ${first.line} already names the columns, so leave out the columns option. If it is data, pass ${withLines(file, "keepLines", first.line)}.`,
    );
  return { names: [...columns] };
}

function cellKind(cell: string, format: Format): "missing" | "number" | "date" | "text" {
  if (isMissing(cell, format)) return "missing";
  return couldBeNumber(cell) ? "number" : isDateOrTime(cell) ? "date" : "text";
}

/** Whether some cell of the first row is of another kind than most of those below it, as a name is. */
function standsOut([top, ...body]: Head, format: Format): boolean {
  return top.cells.some((cell, k) => {
    const kind = cellKind(cell, format);
    if (kind === "missing") return false;
    const below = body
      .map(({ cells }) => cellKind(cells[k] ?? "", format))
      .filter((each) => each !== "missing");
    return below.filter((each) => each === kind).length < below.length / 2;
  });
}

/** A first row that is like the others would be lost as a header. */
function checkIsHeader(file: CsvFile, head: Head): void {
  if (areNames(head, file)) return;
  const { cells, line, typed } = head[0];
  fail(
    `${file.path}, line ${line} looks like data, not names: ${quote(typed)}. If the file has no header, pass columns, a list of ${plural(rowWidth(cells), "name")}. If these are the names, pass ${withLines(file, "keepLines", line)}.`,
  );
}

function areNames(head: Head, { format, isGuarded }: CsvFile): boolean {
  const [top, ...body] = head;
  const ofKind = (kind: string): string[] => top.cells.filter((cell) => cellKind(cell, format) === kind);
  const [numbers, dates, words] = [ofKind("number").map(Number), ofKind("date"), ofKind("text")];
  const quotesNumber = (row?: Head[0]): boolean => /"[-\d.]+"/.test(row?.typed ?? "");
  if (numbers.length + dates.length === 0 || standsOut(head, format)) return true;
  if (isGuarded || (quotesNumber(top) && !quotesNumber(body[0]))) return true;
  const recurs = (cell: string, k: number): boolean => body.some(({ cells }) => cells[k] === cell);
  if (top.cells.some((cell, k) => words.includes(cell) && recurs(cell, k))) return false;
  if (numbers.length === 0 || (dates.length > 0 && body.length > 0)) return false;
  // Numbers do name columns: pandas counts from 0, and a wide table has years or doses after its first name.
  const rises = numbers.length > 1 && numbers.every((x, k) => k === 0 || x > numbers[k - 1]);
  const areYears = numbers.every((x) => Number.isInteger(x) && x >= 1800 && x < 2200);
  const areCounted = numbers.every((x, k) => x === k);
  return (words.length > 0 || top.cells[0] === "") && (rises || areYears || areCounted);
}

/** R's write.table starts each row with a name of its own, and gives that column no name. */
function hasRowNames(file: CsvFile, head: Head, separator: string): boolean {
  const [top, ...body] = head;
  const width = top.cells.length;
  const rowNames = body.map(({ cells }) => cells[0]);
  const isOneShort =
    rowWidth(top.cells) === width &&
    body.every(({ cells }) => cells.length === width + 1 && cells[0] !== "") &&
    body.filter(({ cells }) => cells[width] !== "").length > body.length / 2;
  if (!isOneShort || new Set(rowNames).size < body.length) return false;
  // A title can be one cell short too.
  const isAllText = body[0].cells.every((cell) => cellKind(cell, file.format) === "text");
  if (isAllText && (width === 1 || standsOut(body, file.format))) return false;
  if (separator === "\t" || head.every(({ typed }) => /^\s*"/.test(typed))) return true;
  const isCounted = [0, 1].some((start) => rowNames.every((name, k) => name === String(start + k)));
  if (width === 1 && !isCounted) return false;
  if (separator !== ",") return true;
  // A header also falls short of rows that are each split at a comma inside a value.
  return !isAllText && !body.every(({ typed }) => COMMA_IN_VALUE.test(typed));
}

export function rowNamesHint(file: CsvFile, { cells, line }: Row): string {
  const columns = cells.length > 12 ? `a list of ${cells.length + 1} names` : asCode([ROW_NAMES, ...cells]);
  return `pass columns: ${columns} and ${withLines(file, "skipLines", line)}`;
}
