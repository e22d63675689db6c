import { checkOptions, checkRecord } from "../../../checks/arguments";
import { list } from "../../../checks/errors";
import { checkNames, namesOf, quickFinder } from "../../../checks/names";
import {
  readTable,
  toDistribution,
  type Distribution,
  type Known,
  type Table,
} from "../../../checks/probabilities";
import { sum, timesMatrix } from "../../../numerics/arrays";
import { draw } from "../../../numerics/random";
import { freeInRow, reestimateRow, rowPriorLoss } from "../rows";
import type { Emissions } from "./emissions";
import { badObservation, emissionsFrom, madeFrom, type Family, type Settings, type Tally } from "./family";

/** Each state emits one of `symbols`. */
export interface CategoricalEmissions<S extends string, X extends string> extends Emissions<
  S,
  X,
  Distribution<X>
> {
  readonly family: "categorical";
  readonly symbols: readonly X[];
  /** `parameters[state][symbol]` is P(symbol | state). */
  readonly parameters: Readonly<Record<S, Distribution<X>>>;
}

/** Each state emits one of a fixed set of symbols. `table[state]` is its distribution over them. */
export function categorical<S extends string, const X extends string>(spec: {
  symbols: readonly X[];
  table: Table<S, Known<X>>;
}): CategoricalEmissions<S, X> {
  checkOptions("categorical", spec, ["symbols", "table"]);
  checkRecord("table", spec.table);
  const symbols = checkNames("symbols", spec.symbols);
  const states = checkNames("table", namesOf<S>(spec.table));
  const parameters = readTable("table", spec.table, states, symbols);
  return emissionsFrom(states, { family: categoricalFamily(symbols), parameters }) as CategoricalEmissions<
    S,
    X
  >;
}

export function isCategorical<S extends string>(
  emissions: Emissions<S, unknown>,
): emissions is CategoricalEmissions<S, string> {
  return madeFrom(emissions)?.family.name === "categorical";
}

/** A state's parameters are its row of probabilities. A missing observation is coded as one more symbol. */
export function categoricalFamily<X extends string>(
  symbols: readonly X[],
): Family<X, number[], number[]> & { symbols: readonly X[] } {
  const codeOf = quickFinder(symbols);
  const known = `this model knows ${list(symbols)}`;
  return {
    name: "categorical",
    symbols,
    problem: (symbol) => (codeOf(symbol) === undefined ? known : undefined),
    logLikelihood: (row, symbol) => Math.log(row[codeOf(symbol) as number]),
    sample: (row, random) => symbols[draw(row, random)],
    describe: (row) => toDistribution(symbols, row),
    encode(observations, from, to) {
      const encoded = new Array<number>(to - from);
      for (let t = from; t < to; t++) {
        const x = observations[t];
        encoded[t - from] = x === null ? symbols.length : (codeOf(x) ?? badObservation(x, t, known));
      }
      return encoded;
    },
    scorer: (rows) =>
      lookUp(
        rows.map((row) => row.map(Math.log)),
        0,
      ),
    chances: (rows) => lookUp(rows, 1),
    expect: (rows, weights) => ({ symbols: toDistribution(symbols, timesMatrix(weights, rows)) }),
    freeParameters: freeInRow,
    rank: (row) => sum(row.map((p, code) => p * code)),
    tally,
    priorLoss: rowPriorLoss,
  };
}

/** Writes each code's column of `rows`, and `missing` for a missing observation. */
function lookUp(rows: readonly number[][], missing: number): (codes: number[], out: Float64Array) => void {
  const size = rows.length;
  const columns = new Float64Array((rows[0].length + 1) * size).fill(missing);
  rows.forEach((row, j) => row.forEach((value, code) => (columns[code * size + j] = value)));
  return (codes, out) => copyRows(out, columns, codes, size);
}

function copyRows(out: Float64Array, rows: Float64Array, codes: number[], size: number): void {
  for (let t = 0, k = 0; t < codes.length; t++) {
    for (let from = codes[t] * size, end = from + size; from < end;) out[k++] = rows[from++];
  }
}

function addToRows(rows: Float64Array, weights: Float64Array, codes: number[], size: number): void {
  for (let t = 0, k = 0; t < codes.length; t++) {
    for (let to = codes[t] * size, end = to + size; to < end;) rows[to++] += weights[k++];
  }
}

/** P(symbol | state) = the expected count of the pair / the expected count of the state. */
function tally(previous: readonly number[][], { pseudocount }: Settings): Tally<number[], number[]> {
  const size = previous.length;
  const counts = new Float64Array((previous[0].length + 1) * size);
  return {
    add: (codes, weights) => addToRows(counts, weights, codes, size),
    estimate: () =>
      previous.map((row, j) =>
        reestimateRow(
          row,
          row.map((_, code) => counts[code * size + j]),
          pseudocount,
        ),
      ),
  };
}
