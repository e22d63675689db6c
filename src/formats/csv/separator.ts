// Which mark separates the values, judged from the first lines.
import { argmax } from "../../numerics/arrays";
import { quantile } from "../../numerics/quantiles";
import { couldBeNumber, isMissing, isNumber, type Format } from "../../tables/cells";
import type { CsvFile } from "./options";

const QUOTED_CELL = /(?<![^,;\s])(?:"[^"]*")+(?![^,;\s])/g;
/** Stands for a quoted cell, whose marks separate nothing. */
const QUOTED = '"x"';

export function detectSeparator(text: string, { options, format }: CsvFile): string {
  const lines = text
    .slice(0, 1_000_000)
    .replace(QUOTED_CELL, QUOTED)
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(0, 20);
  if (lines.length === 0) return ",";
  const marks = commasAreText(lines, format, !options.columns) ? [";", "\t"] : [",", ";", "\t"];
  const merits = marks.map((mark) => separatorScore(lines, mark));
  const best = marks[argmax(merits)];
  if (options.columns) {
    const width = options.columns.length;
    const fits = (mark: string): boolean => splitCells(lines[0], mark).length === width;
    return [best, ...marks, "|", " "].find(fits) ?? (merits.some(Boolean) || width === 1 ? best : " ");
  }
  if (!merits.some(Boolean)) return isSpaced(lines, format) ? " " : best;
  // Columns that are lined up with spaces can have a tab among them.
  const beforeTab = splitCells(lines[0].split("\t")[0], " ");
  return best === "\t" && beforeTab.length > 2 && beforeTab.every(couldBeNumber) ? " " : best;
}

function splitCells(line: string, mark: string): string[] {
  return mark === " " ? line.trim().split(/[ \t]+/) : line.split(mark).map((cell) => cell.trim());
}

/** The best mark splits most of the lines, and of those marks it splits the first line most. */
function separatorScore(lines: string[], mark: string): number {
  const counts = lines.map((line) => line.split(mark).length - 1);
  const usual = quantile(Int32Array.from(counts).sort(), 0.5);
  return counts[0] > 0 || usual > 0
    ? counts.filter((count) => count > 0).length + Number(counts[0] > 0) + counts[0] / (counts[0] + 1)
    : 0;
}

function splitsAlike(lines: string[], mark: string): boolean {
  const widths = new Set(lines.map((line) => splitCells(line, mark).length));
  return widths.size === 1 && !widths.has(1);
}

/** Commas also stand in numbers and in prose, as in "weight, kg;n" above "1,5;3". */
function commasAreText(lines: string[], format: Format, hasHeader: boolean): boolean {
  const body = lines.slice(Number(hasHeader));
  const inNumbers = format.decimal === "," || format.thousands === ",";
  const other = [";", "\t"].find((mark) => splitsAlike(lines, mark));
  if (other) {
    const isText = (cell: string): boolean => !/,(?! )/.test(cell) || couldBeNumber(cell);
    return !splitsAlike(lines, ",") || body.every((line) => splitCells(line, other).every(isText));
  }
  return (
    inNumbers &&
    !(hasHeader && lines[0].includes(",")) &&
    body.every((line) => splitCells(line, " ").every((cell) => isValue(cell, format)))
  );
}

/** Spaces also stand in one column of names or postcodes. So they need R's quotes, or plain numbers. */
function isSpaced(lines: string[], format: Format): boolean {
  const [top, ...body] = lines.map((line) => splitCells(line, " "));
  const first = body[0] ?? [];
  if (top.every((cell) => cell === QUOTED))
    return top.length > 1 || (first[0] === QUOTED && first.length > 1);
  if (top.length === 1 || format.thousands === " ") return false;
  if (top.every((cell) => isValue(cell, format))) return true;
  if (Math.abs(top.length - first.length) > 1 || body.some((cells) => cells.length !== first.length))
    return false;
  const numeric = first.filter((_, k) => body.every((cells) => isValue(cells[k], format))).length;
  const hasFractions = body.flat().some((cell) => isNumber(cell, format) && cell.includes(format.decimal));
  return numeric >= (first.includes(QUOTED) ? 1 : hasFractions ? 2 : 4);
}

function isValue(cell: string, format: Format): boolean {
  return isNumber(cell, format) || isMissing(cell, format);
}
