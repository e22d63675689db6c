// Weights that the user has written down, by name.
import { checkFinite, checkRecord } from "../../checks/arguments";
import { fail } from "../../checks/errors";
import { entry, namesOf } from "../../checks/names";
import { checkKeys, type Distribution, type Table } from "../../checks/probabilities";
import { NamedFeatures } from "./features/dictionary";
import { linearFrom, type Linear, type WeightList } from "./linear";

type Row = Partial<Distribution<string>>;

/** `what` says where the row stands in the user's spec. */
export function readWeights(what: string, states: readonly string[], row: Row = {}): WeightList {
  checkKeys(what, row, states);
  return Object.entries(row).map(([state, weight]) => {
    checkFinite(`${what}.${state}`, weight);
    return [states.indexOf(state), weight];
  });
}

/** For an MEMM, in which a step with no weight is forbidden. So an omitted weight becomes 0, and −Infinity becomes none. */
export function readSuccessors(what: string, states: readonly string[], row: Row = {}): WeightList {
  checkKeys(what, row, states);
  const allowed = states
    .map((state) => [state, Object.hasOwn(row, state) ? row[state] : 0])
    .filter(([, weight]) => weight !== -Infinity);
  if (allowed.length === 0)
    fail(`${what} is -Infinity for every state, so its softmax has nothing to choose. Allow at least one.`);
  return readWeights(what, states, Object.fromEntries(allowed));
}

export function readTransitions(
  states: readonly string[],
  transitions: Partial<Table<string, string>> = {},
  readRow = readWeights,
): WeightList[] {
  checkKeys("transitions", transitions, states);
  return states.map((from) => readRow(`transitions.${from}`, states, entry(transitions, from)));
}

/** A model with `weights[feature][state]`, and the weights of its contexts. */
export function linearFromSpec<S extends string>(
  states: readonly S[],
  weights: Table<string, string>,
  contexts: { intercepts?: WeightList; start?: WeightList; transitions?: readonly WeightList[] },
): Linear<S> {
  checkRecord("weights", weights);
  const features = namesOf(weights);
  const { intercepts = [], start = [], transitions = states.map(() => []) } = contexts;
  const lists = features.map((feature) => readWeights(`weights.${feature}`, states, weights[feature]));
  return linearFrom(states, new NamedFeatures(features), [...lists, intercepts, start, ...transitions]);
}
