// Spreadsheets often have a row of units under the names, or of totals at either end. Neither is data.
import { quote } from "../../checks/errors";
import { sum } from "../../numerics/arrays";
import { StrayLine } from "./stray-line";
import { couldBeNumber, isMissing, isNumber, numberIn } from "../../tables/cells";
import type { Grid } from "./grid";
import { isDateOrTime } from "../../tables/dates";
import { isKeptLine, withLines } from "./options";

const SUMMARY =
  /^((grand |sub)?totals?|totale|sum|summe|gesamt|average|mean|합계|총합계|총계|총합|소계|평균|계|合計|合计)( *\(.*\))? *:?$/i;

export function checkNoStrayRows(grid: Grid): void {
  const { path, names, cells, lines, headerLine } = grid;
  function check(row: number, what: string, find: (grid: Grid) => number | undefined): void {
    const line = lines[row];
    const column = isKeptLine(grid, line) ? undefined : find(grid);
    if (column === undefined) return;
    const problem = `${path}, line ${line}, column ${quote(names[column])}: ${quote(cells[column][row])} makes this look like a row of ${what}.`;
    const mayBeNames = headerLine && find === unitsColumn && cells.every(([cell]) => cell !== "");
    const orNames = mayBeNames
      ? ` If it holds the names, pass ${withLines(grid, "skipLines", headerLine)}.`
      : "";
    const orData = `If it is data, pass ${withLines(grid, "keepLines", line)}.`;
    throw new StrayLine(line, (advice) => `${problem} To leave it out, pass ${advice}.${orNames} ${orData}`);
  }
  if (lines.length < 2) return;
  check(0, "names or notes", nameColumn);
  if (lines.length < 3) return;
  check(0, headerLine ? "units" : "names or units", unitsColumn);
  check(0, "totals", leadingTotalsColumn);
  check(lines.length - 1, "totals", totalsColumn);
}

/** A first row that goes on with the notes above it, or has a word above dates and no number, as pandas' headers do. */
function nameColumn({ names, cells, format }: Grid): number | undefined {
  const [top, ...below] = cells[0].slice(0, 3);
  const isNote = [names[0], top].every((cell) => /^#(.*\s|$)/.test(cell)) && names[0] !== "#";
  const isWord = !/\d/.test(top) && !isMissing(top, format);
  const isName = isWord && below.some(isDateOrTime) && !below.some(couldBeNumber) && cells.length > 1;
  return isNote || (isName && !cells.some(([cell]) => couldBeNumber(cell))) ? 0 : undefined;
}

/** The columns that hold numbers, leaving aside their last row and up to three at the top. */
function numericColumns({ cells, format, lines }: Grid): number[] {
  const first = Math.min(3, Math.max(1, lines.length >> 2));
  const isNumeric = (inner: string[]): boolean =>
    !inner.every((cell) => isMissing(cell, format)) &&
    inner.every((cell) => isMissing(cell, format) || isNumber(cell, format));
  return [...cells.keys()].filter((column) => isNumeric(cells[column].slice(first, -1)));
}

/** No column of numbers starts with one, and what stands there instead is more than one slip. */
function unitsColumn(grid: Grid): number | undefined {
  const top = grid.cells.map((cells) => cells[0]);
  const numeric = numericColumns(grid).filter((column) => !isMissing(top[column], grid.format));
  if (numeric.some((column) => /^[+\-−]?[.,]?\d[^/]*$/.test(top[column]))) return undefined;
  const isAlone = top.length > 1 && top.filter((cell) => !isMissing(cell, grid.format)).length === 1;
  return numeric.length > 1 || isAlone || top.some((cell) => /^[([].*[)\]]$|^units?$/i.test(cell))
    ? numeric[0]
    : undefined;
}

/** The column in which this row alone has a word such as "Total", if the row has figures too. */
function summaryColumn({ cells }: Grid, row: number): number | undefined {
  const named = cells.findIndex(
    (column) => SUMMARY.test(column[row]) && column.indexOf(column[row]) === column.lastIndexOf(column[row]),
  );
  return named >= 0 && cells.some((column) => /\d/.test(column[row])) ? named : undefined;
}

/** A text can start with the word "Total", so a figure must agree: the largest, or near the others' sum or mean. */
function leadingTotalsColumn(grid: Grid): number | undefined {
  const named = summaryColumn(grid, 0);
  if (named === undefined) return undefined;
  function sumsUp(column: number): boolean {
    const [top, ...rest] = grid.cells[column].map((cell) => numberIn(cell, grid.format));
    const values = rest.filter(Number.isFinite);
    const isNear = (x: number): boolean => Math.abs(x - top) <= 0.05 * Math.abs(top);
    return values.every((x) => x < top) || isNear(sum(values)) || isNear(sum(values) / values.length);
  }
  const figures = [...grid.cells.keys()].filter((column) => couldBeNumber(grid.cells[column][0]));
  return figures.some((column) => !isNumber(grid.cells[column][0], grid.format) || sumsUp(column))
    ? named
    : undefined;
}

/** The last row has a word such as "Total" or, where every other row has a label, a gap beside a column's sum. */
function totalsColumn(grid: Grid): number | undefined {
  const { cells, format, lines } = grid;
  const last = lines.length - 1;
  const named = summaryColumn(grid, last);
  if (named !== undefined) return named;
  if (!cells.some((column) => column.findIndex((cell) => isMissing(cell, format)) === last)) return undefined;
  return numericColumns(grid).find((column) => {
    const values = cells[column].map((cell) => numberIn(cell, format) || 0);
    const total = values.pop() as number;
    return (
      values.filter((value) => value !== 0).length > 1 &&
      Math.abs(sum(values) - total) <= 1e-9 * Math.abs(total)
    );
  });
}
