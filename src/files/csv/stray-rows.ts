// Spreadsheets often have a row of units under the names, or of totals at the end. Neither is data.
import { fail, quote } from "../../checks/errors";
import { sum } from "../../numerics/arrays";
import { isMissing, type Grid } from "./columns";
import { numberIn } from "./values";

const SUMMARY =
  /^((grand |sub)?totals?|totale|sum|summe|gesamt|average|mean|합계|총계|총합|소계|평균|계|合計|合计)( *\(.*\))? *:?$/i;

export function checkNoStrayRows(grid: Grid): void {
  const { path, names, cells, lines } = grid;
  function refuse(row: number, column: number, what: string): never {
    return fail(
      `${path}, line ${lines[row]}, column ${quote(names[column])}: ${quote(cells[column][row])} makes this look like a row of ${what}. To leave it out, pass skipLines: [${lines[row]}]. If it is data, pass skipLines: [].`,
    );
  }
  if (lines.length < 3) return;
  const [units, totals] = [unitsColumn(grid), totalsColumn(grid)];
  if (units !== undefined) refuse(0, units, "units");
  if (totals !== undefined) refuse(lines.length - 1, totals, "totals");
}

/** The columns that hold numbers, leaving their first and last rows aside. */
function numericColumns({ cells, decimal }: Grid): number[] {
  const isNumeric = (inner: string[]): boolean =>
    !inner.every(isMissing) &&
    inner.every((cell) => isMissing(cell) || !Number.isNaN(numberIn(cell, decimal)));
  return [...cells.keys()].filter((column) => isNumeric(cells[column].slice(1, -1)));
}

/** No column of numbers starts with one, and what stands there instead is more than one slip. */
function unitsColumn(grid: Grid): number | undefined {
  const top = grid.cells.map((cells) => cells[0]);
  const numeric = numericColumns(grid).filter((column) => !isMissing(top[column]));
  if (numeric.some((column) => /^[+\-−]?[.,]?\d[^/]*$/.test(top[column]))) return undefined;
  const isAlone = top.length > 1 && top.filter((cell) => !isMissing(cell)).length === 1;
  return numeric.length > 1 || isAlone || top.some((cell) => /^[([].*[)\]]$|^units?$/i.test(cell))
    ? numeric[0]
    : undefined;
}

/** The last row has a word such as "Total" or, where every other row has a label, a gap beside a column's sum. */
function totalsColumn(grid: Grid): number | undefined {
  const { cells, decimal, lines } = grid;
  const last = lines.length - 1;
  const named = cells.findIndex(
    (column) => SUMMARY.test(column[last]) && column.indexOf(column[last]) === last,
  );
  if (named >= 0 && cells.some((column) => /\d/.test(column[last]))) return named;
  if (!cells.some((column) => column.findIndex(isMissing) === last)) return undefined;
  return numericColumns(grid).find((column) => {
    const values = cells[column].map((cell) => numberIn(cell, decimal) || 0);
    const total = values.pop() as number;
    return (
      values.filter((value) => value !== 0).length > 1 &&
      Math.abs(sum(values) - total) <= 1e-9 * Math.abs(total)
    );
  });
}
