// From cells to numbers and labels. Whatever could be misread is refused.
import { quote } from "../../checks/errors";
import { folded, isMissing, type Column, type Grid } from "./columns";

const NUMBER = {
  ".": /^[+\-−]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  ",": /^[+\-−]?(\d+(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};
const SPREADSHEET_ERROR = /^(#(N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d+)$/;

/** NaN unless the whole cell is a number. */
export function numberIn(cell: string, decimal: Grid["decimal"]): number {
  return NUMBER[decimal].test(cell) ? Number(cell.replace(",", ".").replace("−", "-")) : NaN;
}

function checkNoError(column: Column, row: number): void {
  if (SPREADSHEET_ERROR.test(column.cells[row]))
    column.refuse(row, "is a spreadsheet's error. Mend the cell, or leave it empty if the value is missing.");
}

export function numbersOf(column: Column, decimal: Grid["decimal"]): (number | null)[] {
  return column.cells.map((cell, row) => {
    if (isMissing(cell)) return null;
    const value = numberIn(cell, decimal);
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    if (
      Number.isFinite(value) &&
      (/[.,e]/i.test(cell) || String(value) === cell || BigInt(cell.replace("−", "-")) === BigInt(value))
    )
      return value;
    checkNoError(column, row);
    return column.refuse(
      row,
      Number.isNaN(value)
        ? whyNoNumber(cell, decimal)
        : "is too large to hold exactly as a number. Read the column with labels().",
    );
  });
}

function whyNoNumber(cell: string, decimal: Grid["decimal"]): string {
  if (decimal === "." && NUMBER[","].test(cell))
    return 'has a decimal comma or a thousands separator. For decimal commas, pass decimal: ",".';
  if (/^[+-]?\d[\d.,'\s]*$/.test(cell))
    return `has separators that a number can't. Write it as in 1234${decimal}5.`;
  if (/\d/.test(cell))
    return "is not a plain number. If it has a unit or a sign such as % or $, take that off.";
  return "is not a number. A missing value is an empty cell, NA or n/a; a row of units can be left out with skipLines.";
}

/** Unless `exact`, two labels that look like spellings of one are refused. */
export function labelsOf(column: Column, exact: boolean): (string | null)[] {
  const checked = new Set<string>();
  const spellings = new Map<string, string>();
  return column.cells.map((cell, row) => {
    if (isMissing(cell)) return null;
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
