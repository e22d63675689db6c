import { checkOptions, checkRecord } from "../../../checks/arguments";
import { fail, list, quote } from "../../../checks/errors";
import { checkNames, namesOf, placesOf, stateFinder } from "../../../checks/names";
import { readTable, toTable, type Distribution, type Known, type Table } from "../../../checks/probabilities";
import { draw } from "../../../numerics/random";
import type { Emissions } from "./emissions";

export interface CategoricalEmissions<S extends string, X extends string> extends Emissions<S, X> {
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
  return categoricalFrom(states, symbols, readTable("table", spec.table, states, symbols));
}

export function categoricalFrom<S extends string, X extends string>(
  states: readonly S[],
  symbols: readonly X[],
  rows: number[][],
): CategoricalEmissions<S, X> {
  const placeOf = stateFinder(states);
  const columns = placesOf<unknown>(symbols);
  const known = `this model knows ${list(symbols)}`;
  return Object.freeze<CategoricalEmissions<S, X>>({
    family: "categorical",
    symbols,
    parameters: toTable(states, symbols, rows),
    logLikelihood(state, symbol) {
      const column = columns.get(symbol) ?? fail(`the observation is ${quote(symbol)}; ${known}`);
      return Math.log(rows[placeOf(state, "state")][column]);
    },
    problem: (symbol) => (columns.has(symbol) ? undefined : known),
    sample: (state, random) => symbols[draw(rows[placeOf(state, "state")], random)],
  });
}

export function isCategorical<S extends string>(
  emissions: Emissions<S, unknown>,
): emissions is CategoricalEmissions<S, string> {
  return emissions.family === "categorical";
}
