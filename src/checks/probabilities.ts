import { checkNumber, checkRecord } from "./arguments";
import { fail, list, quote } from "./errors";
import { byName, entry } from "./names";

/** A number for each name; most often, probabilities that sum to 1. */
export type Distribution<S extends string> = Readonly<Record<S, number>>;
/** Rows are "from" or "given". An omitted entry is 0. */
export type Table<R extends string, C extends string> = Readonly<Record<R, Partial<Distribution<C>>>>;
/** Keeps TypeScript from inferring `T` here, so that a misspelt name is a type error. */
export type Known<T> = [T][T extends unknown ? 0 : never];

/** Wide enough for rounding in a sum of floats, and too narrow for 0.333 + 0.333 + 0.333. */
const SUM_TOLERANCE = 1e-9;

export function checkProbability(what: string, p: unknown): asserts p is number {
  checkNumber(what, p);
  if (p < 0 || p > 1) fail(`${what} is ${p}; a probability lies between 0 and 1`);
}

export function checkKeys(what: string, record: object, names: readonly string[]): void {
  checkRecord(what, record);
  const known = new Set(names);
  const unknown = Object.keys(record).find((key) => !known.has(key));
  if (unknown !== undefined)
    fail(`${what} has an entry ${quote(unknown)}, which is not one of ${list(names)}`);
}

/** The probabilities in the order of `names`, exactly as given: nothing is renormalised. */
export function readDistribution(
  what: string,
  record: Partial<Distribution<string>>,
  names: readonly string[],
): number[] {
  checkKeys(what, record, names);
  const row = names.map((name) => (Object.hasOwn(record, name) ? (record[name] as number) : 0));
  row.forEach((p, place) => {
    if (!(typeof p === "number" && p >= 0 && p <= 1 + SUM_TOLERANCE))
      checkProbability(`${what}.${names[place]}`, p);
  });
  const total = row.reduce((sum, p) => sum + p, 0);
  if (Math.abs(total - 1) > SUM_TOLERANCE) {
    const terms = list(names.map((name, place) => `${name} ${row[place]}`));
    fail(`${what} sums to ${Number(total.toPrecision(12))}, not 1 (${terms})`);
  }
  return row;
}

export function readTable(
  what: string,
  table: Table<string, string>,
  rows: readonly string[],
  columns: readonly string[],
): number[][] {
  checkKeys(what, table, rows);
  return rows.map((name) =>
    readDistribution(
      `${what}.${name}`,
      entry(table, name) ?? fail(`${what} has no row for ${quote(name)}`),
      columns,
    ),
  );
}

export function toDistribution<S extends string>(
  names: readonly S[],
  values: ArrayLike<number>,
): Distribution<S> {
  return Object.freeze(byName(names, (place) => values[place]));
}

export function toTable<R extends string, C extends string>(
  rows: readonly R[],
  columns: readonly C[],
  matrix: readonly ArrayLike<number>[],
): Readonly<Record<R, Distribution<C>>> {
  return Object.freeze(byName(rows, (place) => toDistribution(columns, matrix[place])));
}
