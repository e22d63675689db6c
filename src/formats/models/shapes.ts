// The schema checks each value's type. These check that the parts of a file fit together.
import { fail } from "../../checks/errors";
import { readDistribution, toDistribution } from "../../checks/probabilities";

export function checkLength(what: string, values: readonly unknown[], length: number): void {
  if (values.length !== length) fail(`${what} has ${values.length} entries, but needs ${length}`);
}

export function checkMatrix(
  what: string,
  matrix: readonly (readonly unknown[])[],
  height: number,
  width: number,
): void {
  checkLength(what, matrix, height);
  matrix.forEach((row, i) => checkLength(`${what}.${i}`, row, width));
}

export function checkRows(
  what: string,
  rows: readonly number[][],
  height: number,
  names: readonly string[],
): void {
  checkMatrix(what, rows, height, names.length);
  rows.forEach((row, i) => readDistribution(`${what}.${i}`, toDistribution(names, row), names));
}
