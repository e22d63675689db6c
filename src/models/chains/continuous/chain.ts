import { checkNotNegative, checkOptions } from "../../../checks/arguments";
import { fail } from "../../../checks/errors";
import { checkNames, entry, stateFinder } from "../../../checks/names";
import {
  checkKeys,
  toDistribution,
  toTable,
  type Distribution,
  type Known,
} from "../../../checks/probabilities";
import { normalise, sum } from "../../../numerics/arrays";
import { exponential, MOST_STATES, transitionRow, type Matrix } from "./exponential";
import { simulateVisits, type SimulateContinuousOptions } from "./simulate";

export type ContinuousStartOptions<S extends string> = {
  /** The state to set out from. */
  from: S;
};

/** A process that may jump at any moment, at rates that depend on the present state alone. */
export interface ContinuousChain<S extends string> {
  readonly kind: "continuousChain";
  readonly states: readonly S[];
  /** Per unit of time, from the row's state to another. `rates[state][state]` is 0. */
  readonly rates: Readonly<Record<S, Distribution<S>>>;
  /** The states whose times of entry were exact in the data that it was fitted to. */
  readonly exact: readonly S[];
  /** How long a stay in each state lasts on average: 1 over the sum of its rates. Infinity if it is never left. */
  readonly meanStays: Distribution<S>;
  /** The distribution `time` after being in `from`: a row of exp(Q · time). */
  after(time: number, options: ContinuousStartOptions<S>): Distribution<S>;
  /** A random record of visits, as `fitContinuousChain` takes it. The same seed gives the same record. */
  simulate(options: SimulateContinuousOptions<S>): { times: number[]; observations: S[] };
}

/** A continuous-time Markov chain with the given rates. An omitted rate is 0, so a state with no row is never left. */
export function continuousChain<const S extends string>(spec: {
  states: readonly S[];
  rates: Partial<Record<Known<S>, Partial<Distribution<Known<S>>>>>;
}): ContinuousChain<S> {
  checkOptions("continuousChain", spec, ["states", "rates"]);
  const states = checkStates(spec.states);
  checkKeys("rates", spec.rates, states);
  const rates = states.map((from) => {
    const row = entry<Partial<Distribution<string>>>(spec.rates, from) ?? {};
    checkKeys(`rates.${from}`, row, states);
    return states.map((to) => (Object.hasOwn(row, to) ? (row[to] as number) : 0));
  });
  checkRates(states, rates);
  return continuousChainFrom(states, rates);
}

export function checkStates<S extends string>(names: readonly S[]): readonly S[] {
  const states = checkNames("states", names);
  if (states.length > MOST_STATES)
    fail(`${states.length} states are too many; a continuous chain takes up to ${MOST_STATES}`);
  return states;
}

export function checkRates(states: readonly string[], rates: Matrix): void {
  states.forEach((from, i) => {
    if (rates[i][i] !== 0)
      fail(
        `rates.${from}.${from} is ${rates[i][i]}, but staying has no rate. Give only the rates to other states.`,
      );
    states.forEach((to, j) => checkNotNegative(`rates.${from}.${to}`, rates[i][j]));
    if (sum(rates[i]) === Infinity) fail(`rates.${from} sums to more than a number can hold`);
  });
}

export function continuousChainFrom<S extends string>(
  states: readonly S[],
  rates: Matrix,
  exact: readonly S[] = [],
): ContinuousChain<S> {
  const stateIndex = stateFinder(states);
  return Object.freeze<ContinuousChain<S>>({
    kind: "continuousChain",
    states: Object.freeze([...states]),
    rates: toTable(states, states, rates),
    exact: Object.freeze(states.filter((state) => exact.includes(state))),
    meanStays: toDistribution(
      states,
      rates.map((row) => 1 / sum(row)),
    ),
    after(time, options) {
      checkNotNegative("time", time);
      checkOptions("after", options, ["from"]);
      const from = stateIndex(options.from, "from");
      return toDistribution(states, normalise(transitionRow(exponential(rates, time), from, time)));
    },
    simulate: (options) => simulateVisits(states, rates, options),
  });
}

export function rateMatrix<S extends string>({ states, rates }: ContinuousChain<S>): Matrix {
  return states.map((from) => states.map((to) => rates[from][to]));
}
