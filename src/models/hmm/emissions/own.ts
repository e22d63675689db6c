// The user's own emissions, dressed as a family.
import { checkCount, isRecord } from "../../../checks/arguments";
import { fail, quote } from "../../../checks/errors";
import { byName, placesOf } from "../../../checks/names";
import { checkKeys } from "../../../checks/probabilities";
import { sum } from "../../../numerics/arrays";
import type { Emissions } from "./emissions";
import { badObservation, madeFrom, type Family, type Parts, type Tally } from "./family";

export interface OwnState<X> {
  readonly emissions: Emissions<string, X>;
  readonly state: string;
}

interface Run<X> {
  readonly from: number;
  readonly observations: (X | null)[];
}

/** Any emissions as a family and parameters, in the order of `states`. */
export function partsOf<X>(emissions: Emissions<string, X>, states: readonly string[]): Parts<X> {
  const made = madeFrom(emissions);
  if (
    !made &&
    !(isRecord(emissions) && typeof emissions.logLikelihood === "function" && isRecord(emissions.parameters))
  )
    fail("emissions must have parameters and a logLikelihood method, as the result of categorical(…) does");
  const places = placesOf(made?.states ?? Object.keys(emissions.parameters));
  checkKeys("emissions", Object.fromEntries(places), states);
  const placeOf = (state: string): number =>
    places.get(state) ?? fail(`emissions has no entry for the state ${quote(state)}`);
  const order = states.map(placeOf);
  if (made) return { family: made.family, parameters: order.map((place) => made.parameters[place]) };
  return { family: ownFamily(emissions), parameters: states.map((state) => ({ emissions, state })) };
}

function ownFamily<X>(first: Emissions<string, X>): Family<X, OwnState<X>, Run<X>> {
  if (first.parameterCount !== undefined) checkCount("the emissions' parameterCount", first.parameterCount);
  return {
    parameterCount: first.parameterCount,
    problem: (observation) => first.problem?.(observation),
    logLikelihood: ({ emissions, state }, observation) => emissions.logLikelihood(state, observation),
    sample: first.sample && (({ emissions, state }, random) => emissions.sample?.(state, random) as X),
    describe: ({ emissions, state }) => ({ ...emissions.parameters[state] }),
    encode(all, from, to) {
      const observations = Array.from({ length: to - from }, (_, k) => all[from + k]);
      observations.forEach((observation, k) => {
        const problem = observation !== null && first.problem?.(observation);
        if (problem) badObservation(observation, from + k, problem);
      });
      return { from, observations };
    },
    scorer:
      (states) =>
      ({ from, observations }, out) =>
        observations.forEach((observation, k) =>
          states.forEach(
            (state, j) =>
              (out[k * states.length + j] =
                observation === null ? 0 : checkedLog(state, observation, from + k)),
          ),
        ),
    freeParameters: ({ emissions, state }) => numbersIn(emissions.parameters[state]),
    tally: ownTally,
  };
}

function checkedLog<X>({ emissions, state }: OwnState<X>, observation: X, t: number): number {
  const log = emissions.logLikelihood(state, observation);
  if (typeof log === "number" && log < Infinity) return log;
  return fail(
    `the emissions give observation ${t} (${quote(observation)}) a log-likelihood of ${quote(log)} in state ${quote(state)}`,
  );
}

function numbersIn(value: unknown): number {
  if (typeof value === "number") return 1;
  return typeof value === "object" && value !== null ? sum(Object.values(value).map(numbersIn)) : 0;
}

function ownTally<X>(previous: readonly OwnState<X>[]): Tally<OwnState<X>, Run<X>> {
  const seen: X[] = [];
  const weights = previous.map((): number[] => []);
  const states = previous.map(({ state }) => state);
  return {
    add: ({ observations }, rows) =>
      observations.forEach((observation, t) => {
        if (observation === null) return;
        seen.push(observation);
        weights.forEach((each, j) => each.push(rows[t * states.length + j]));
      }),
    estimate() {
      const { emissions } = previous[0];
      if (!emissions.reestimate)
        fail(
          'to fit your own emissions, give them a reestimate(observations, weights) method, or pass fixed: ["emissions"]',
        );
      const next = emissions.reestimate(
        seen,
        byName(states, (j) => weights[j]),
      );
      partsOf(next, states);
      return states.map((state) => ({ emissions: next, state }));
    },
  };
}
