// What a table says of the file that it came from: lines, and the options of `readCsv` that would help.
import { list, quote } from "../../checks/errors";
import { isNumber, NUMBER_FORMATS, numberIn, USUAL_MISSING, type Format } from "../../tables/cells";
import type { Column, Problem, Source } from "../../tables/columns";
import { missingOption } from "../../tables/missing";
import type { Grid } from "./grid";
import { unguarded } from "./guard";
import { namesSource } from "./header";
import { withLines } from "./options";

export function sourceOf(grid: Grid): Source {
  const { path, headerLine, names, lines } = grid;
  return {
    name: path,
    header: headerLine ? `${path}, line ${headerLine}` : path,
    place: (row) => `line ${lines[row]}`,
    whyNoColumn: (isWanted) =>
      `${namesSource(grid)} names ${list(names) || "none"}.${whereItMayBe(grid, isWanted)}`,
    whyNoNumber: (text, column) => otherMarks(text, column.format) ?? whyNoNumber(text, column),
  };
}

/** A name that the header lacks may be on a later line, or behind another separator. */
function whereItMayBe(grid: Grid, isWanted: (name: string) => boolean): string {
  const { names, lines, headerLine } = grid;
  if (!headerLine) return "";
  const below = lines
    .slice(0, 5)
    .find((_, row) => grid.cells.some((cells) => cells[row].split(/[;\t]/).some(isWanted)));
  if (below)
    return ` Line ${below} has it, so what is above may be a title: pass ${withLines(grid, "skipLines", headerLine, below - 1)}.`;
  const separator = ["|", ";", "\t", ",", " "].find((mark) =>
    [names[0], grid.cells[0][0]].every((cell) => cell?.includes(mark)),
  );
  return separator && (names.length === 1 || names[0].split(separator).some(isWanted))
    ? ` If ${quote(separator)} separates the columns, pass separator: ${quote(separator)}.`
    : "";
}

const markName = (decimal: string): string => (decimal === "," ? "comma" : "point");

/** For text that would be a number with other marks for decimals or thousands. */
function otherMarks(text: string, { decimal, thousands }: Format): Problem | undefined {
  const [first, second] = NUMBER_FORMATS.filter((other) => isNumber(text, other));
  if (!first) return undefined;
  const other = decimal === "." ? "," : ".";
  if (second && numberIn(text, first) !== numberIn(text, second) && !thousands)
    return {
      cause: `has a decimal ${markName(other)} or a thousands separator`,
      advice: `Pass decimal: "${other}" or thousands: "${other}".`,
    };
  if (first.thousands) {
    const also = isNumber(text, { ...first, decimal }) ? "" : `decimal: "${first.decimal}" and `;
    return { cause: "has a thousands separator", advice: `Pass ${also}thousands: "${first.thousands}".` };
  }
  return {
    cause: `has a decimal ${markName(first.decimal)}`,
    advice: `If the whole file does, pass decimal: "${first.decimal}"${thousands === first.decimal ? " in place of thousands" : ""}.`,
  };
}

function whyNoNumber(text: string, column: Column): Problem {
  const { decimal, missing = USUAL_MISSING } = column.format;
  if (/^[+-]?\d[\d.,'\s]*$/.test(text))
    return { cause: "has separators that a number can't", advice: `Write it as in 1234${decimal}5.` };
  if (/^\([\d.,]+\)$|^[\d.,]+-$/.test(text))
    return { cause: "may be a negative number", advice: "Write it with its minus sign first." };
  if (/\d/.test(text))
    return {
      cause: "is not a plain number",
      advice: "If it has a unit or a sign such as % or $, take that off.",
    };
  if (/\p{Nd}/u.test(text)) return { cause: "has digits other than 0 to 9", advice: "Write it with those." };
  if (/^[+-]?inf(inity)?$/i.test(unguarded(text))) return { cause: "is not a finite number" };
  return {
    cause: "is not a number",
    advice: `If it marks a missing value, pass ${missingOption(column, [...missing, text])}. A row of units can be left out with skipLines.`,
  };
}
