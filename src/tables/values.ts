// From cells to numbers and labels. Whatever could be misread is refused.
import { quote } from "../checks/errors";
import {
  isMissing,
  isMissingLabel,
  isNumber,
  missingCodes,
  NUMBER_FORMATS,
  numberIn,
  ungrouped,
  USUAL_MISSING,
  type Format,
} from "./cells";
import { folded, type Column } from "./columns";
import { unguarded } from "../formats/csv/guard";
import { withSpellings } from "../formats/csv/options";

const SPREADSHEET_ERROR = /^(#(N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d+)$/;

function checkNoError(column: Column, row: number): void {
  if (SPREADSHEET_ERROR.test(column.cells[row]))
    column.refuse(row, "is a spreadsheet's error. Mend the cell, or leave it empty if the value is missing.");
}

export function parseNumbers(column: Column): (number | null)[] {
  const { cells, format } = column;
  const codes = missingCodes(format);
  return cells.map((cell, row) => {
    const value = numberIn(cell, format);
    if (Number.isNaN(value) ? isMissing(cell, format) : codes.includes(value)) return null;
    if (isExact(value, cell, format)) return value;
    checkNoError(column, row);
    return column.refuse(
      row,
      Number.isNaN(value)
        ? whyNoNumber(cell, format)
        : "is too large to hold exactly as a number. Read the column with labels().",
    );
  });
}

export function isExactNumber(cell: string, format: Format): boolean {
  return isExact(numberIn(cell, format), cell, format);
}

function isExact(value: number, cell: string, format: Format): boolean {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return true;
  const digits = ungrouped(cell, format).replace("−", "-");
  return (
    Number.isFinite(value) &&
    (/[.,e]/i.test(digits) || String(value) === digits || BigInt(digits) === BigInt(value))
  );
}

function whyNoNumber(cell: string, format: Format): string {
  if (format.isFromRecords) return whyNoNumberInRecord(cell, format);
  const [first, second] = NUMBER_FORMATS.filter((other) => isNumber(cell, other));
  if (first && second && numberIn(cell, first) !== numberIn(cell, second) && !format.thousands)
    return format.decimal === "."
      ? 'has a decimal comma or a thousands separator. Pass decimal: "," or thousands: ",".'
      : 'has a decimal point or a thousands separator. Pass decimal: "." or thousands: ".".';
  if (first?.thousands) {
    const decimal = isNumber(cell, { ...first, decimal: format.decimal })
      ? ""
      : `decimal: "${first.decimal}" and `;
    return `has a thousands separator. Pass ${decimal}thousands: "${first.thousands}".`;
  }
  if (first)
    return `has a decimal ${first.decimal === "," ? "comma" : "point"}. If the whole file does, pass decimal: "${first.decimal}"${format.thousands === first.decimal ? " in place of thousands" : ""}.`;
  if (/^[+-]?\d[\d.,'\s]*$/.test(cell))
    return `has separators that a number can't. Write it as in 1234${format.decimal}5.`;
  if (/^\([\d.,]+\)$|^[\d.,]+-$/.test(cell))
    return "may be a negative number. Write it with its minus sign first.";
  if (/\p{Nd}/u.test(cell) && !/\d/.test(cell)) return "has digits other than 0 to 9. Write it with those.";
  if (/\d/.test(cell))
    return "is not a plain number. If it has a unit or a sign such as % or $, take that off.";
  if (/^[+-]?inf(inity)?$/i.test(unguarded(cell))) return "is not a finite number.";
  return `is not a number. If it marks a missing value, pass ${withSpellings(format, [...(format.missing ?? USUAL_MISSING), cell])}. A row of units can be left out with skipLines.`;
}

function whyNoNumberInRecord(cell: string, format: Format): string {
  if (/^-?Infinity$/.test(cell)) return "is not a finite number.";
  if (/^(true|false)$/.test(cell)) return "is not a number. Read the column as labels, or make it 0 and 1.";
  const grouped = NUMBER_FORMATS.find((other) => other.decimal === "." && isNumber(cell, other));
  if (grouped)
    return `is not a plain number. If that separates thousands, pass tableOf { thousands: "${grouped.thousands}" }.`;
  if (/\d/.test(cell)) return "is not a plain number. Make it one before calling tableOf.";
  return `is not a number. If it marks a missing value, pass tableOf { ${withSpellings(format, [...(format.missing ?? []), cell])} }.`;
}

/** Unless `exact`, two labels that look like spellings of one are refused. */
export function parseLabels(column: Column, exact: boolean): (string | null)[] {
  const checked = new Set<string>();
  const spellings = new Map<string, string>();
  return column.cells.map((typed, row) => {
    if (isMissingLabel(typed, column.format)) return null;
    const cell = column.format.isGuarded ? unguarded(typed) : typed;
    if (exact || checked.has(cell)) return cell;
    checkNoError(column, row);
    const twin = spellings.get(folded(cell));
    if (twin !== undefined)
      column.refuse(
        row,
        `differs from the earlier ${quote(twin)} only by case, width or spacing. Spell them alike, or pass exact: true if they are different labels.`,
      );
    checked.add(cell);
    spellings.set(folded(cell), cell);
    return cell;
  });
}
