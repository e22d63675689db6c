// What stays the same throughout a fit: the data, what may change, and what is minimised.
import { checkCountUpTo, checkNotNegative, checkPositive } from "../../checks/arguments";
import { fail, mapWithin } from "../../checks/errors";
import { stateFinder } from "../../checks/names";
import type { Term } from "../../distributions/covariates";
import { isFamily, type Floor, type Sample } from "../../distributions/family";
import { MOST_LAGS } from "../../distributions/forms";
import { SHARES } from "../../fitting/parameters";
import { rowPriorLoss } from "../../fitting/rows";
import { sum } from "../../numerics/arrays";
import { expectedCounts, type ExpectedCounts } from "../../trellis";
import type { Sequence } from "../data/sequences";
import { centredData, centresOf, type Centres } from "./centring";
import { checkCovariates, covariateNames } from "./covariates";
import type { Batch, Run } from "./emissions/batch";
import { batchFor } from "./emissions/tuned";
import { sequenceScores, type EncodedSequence, type HmmArrays } from "./scores";
import { countObserved, spreadSample } from "./observed";
import type { Ties } from "./ties";
import { designRows } from "./transitions";

export type Part = "initial" | "transitions" | "emissions";
export type Data = readonly Sequence<unknown, string>[];

export interface Task {
  readonly states: readonly string[];
  readonly sequences: readonly EncodedSequence[];
  /** Undefined if each counts once. */
  readonly weights?: readonly number[];
  /** How many observations are neither missing nor taken as given, each by its weight. */
  readonly observed: number;
  readonly batch: Batch;
  readonly fixed: readonly Part[];
  readonly ties: Ties;
  /** The covariates of the transitions. */
  readonly terms?: readonly Term[];
  readonly centres: Centres;
  readonly pseudocount: number;
  /** A smaller fall in the loss is convergence. */
  readonly leastGain: number;
  readonly floor?: Floor<unknown, unknown>;
}

interface Settings {
  ties: Ties;
  fixed?: readonly Part[];
  pseudocount?: number;
  minVariance?: number;
  given?: number;
  tolerance?: number;
}

export function newTask(data: Data, states: readonly string[], model: HmmArrays, settings: Settings): Task {
  const [{ family }, terms, needed] = [model, model.logits?.terms, covariateNames(model)];
  const { ties, fixed = [], pseudocount = 0, minVariance, tolerance = 1e-9, given = 0 } = settings;
  checkNotNegative("pseudocount", pseudocount);
  checkCountUpTo("given", given, 0, MOST_LAGS);
  if (minVariance !== undefined) checkPositive("minVariance", minVariance);
  const [placeOf, batch] = [stateFinder(states), batchFor(family)];
  const counts: number[] = [];
  // An intercept that the states share is one at the user's own 0.
  const centres = centresOf(data, ties.shared.some((name) => name.endsWith("intercept")) ? [] : needed);
  const sequences = mapWithin(
    "sequence",
    centredData(data, centres),
    ({ observations, states: labels, covariates, weight = 1 }) => {
      const { length } = observations;
      if (needed.length > 0) checkCovariates(needed, covariates, length);
      const whole = batch.encode(observations, 0, length, covariates);
      const scored = withoutGiven(family.inputs ? (whole as Run).values : observations, observations, given);
      counts.push(weight * countObserved([{ observations: scored }]));
      return {
        length,
        encoded:
          given === 0
            ? whole
            : family.inputs
              ? { ...(whole as Run), values: scored }
              : batch.encode(scored, 0, length),
        design: terms && designRows(terms, covariates ?? []),
        known:
          labels && Int32Array.from(labels, (state, t) => (state === null ? -1 : placeOf(state, "state", t))),
      };
    },
  );
  const observed = sum(counts);
  if (observed === 0 && (family.inputs || given > 0))
    fail(
      "every observation is missing, or lacks the earlier ones that its lags need, so there is nothing to learn from",
    );
  const floorOptions = { minVariance, isLabelled: states.length === 1 || isLabelled({ sequences }) };
  // With no step in the data, the likelihood says nothing of the transitions.
  const hasSteps = sequences.some(({ length }) => length > 1);
  if (!hasSteps && ties.isStationary)
    fail('initial: "stationary" needs a step to learn from, and no sequence has one');
  return {
    states,
    sequences,
    weights: data.every(({ weight = 1 }) => weight === 1) ? undefined : data.map(({ weight = 1 }) => weight),
    observed,
    batch,
    fixed: hasSteps ? fixed : [...fixed, "transitions"],
    ties,
    terms,
    centres,
    pseudocount,
    leastGain: tolerance * observed,
    floor: isFamily(family) ? family.floor?.(spreadSample(data), floorOptions) : undefined,
  };
}

/** The `values`, less each that follows fewer than `given` observations in a row. */
function withoutGiven(
  values: ArrayLike<unknown>,
  observations: ArrayLike<unknown>,
  given: number,
): ArrayLike<unknown> {
  let run = 0;
  return given === 0
    ? values
    : Array.from(values, (x, t) => ((run = observations[t] === null ? 0 : run + 1) > given ? x : null));
}

export function isLabelled({ sequences }: Pick<Task, "sequences">): boolean {
  return sequences.every(({ length, known }) => length === 0 || known?.every((place) => place >= 0));
}

/** The sums of γ and ξ. `visit` is lent each sequence's own. */
export function countsOf(
  model: HmmArrays,
  task: Task,
  visit?: Parameters<typeof expectedCounts>[1],
): ExpectedCounts {
  return expectedCounts(sequenceScores(model, task.sequences), visit, task.weights);
}

/** The observations, each weighted for state j by γₜ(j). */
export function samplesOf(model: HmmArrays, task: Task): Sample<unknown>[] {
  const emitted = task.batch.samples(model.initial.length);
  countsOf(model, task, (n, gamma) => emitted.add(task.sequences[n].encoded, gamma));
  return emitted.all();
}

/** The chain's rows of probabilities that are not held fixed. */
function freeRows({ initial, matrix }: HmmArrays, { fixed, ties }: Task): number[][] {
  return [
    ...(fixed.includes("initial") || ties.isStationary ? [] : [initial]),
    ...(fixed.includes("transitions") ? [] : matrix),
  ];
}

/** What a fit minimises: the negative log-likelihood of the data and of the pseudocounts. */
export function lossOf(model: HmmArrays, logLikelihood: number, task: Task): number {
  const { family, parameters } = model;
  if (task.pseudocount === 0) return -logLikelihood;
  const emitting =
    isFamily(family) && !task.fixed.includes("emissions")
      ? parameters.flatMap((p) => family.parameters(p))
      : [];
  const rows = [
    ...freeRows(model, task),
    ...emitting.filter(({ domain }) => domain === SHARES).map(({ values }) => values),
  ];
  return -logLikelihood + task.pseudocount * sum(rows.map(rowPriorLoss));
}

/** Beside an outlier's loss, a gain is lost in rounding. Then the transitions must have come to rest too. */
export function hasSettled(
  previousLoss: number,
  loss: number,
  before: HmmArrays,
  after: HmmArrays,
  { leastGain }: Task,
): boolean {
  const hasMoved = (): boolean =>
    before.matrix.some((row, i) => row.some((p, j) => Math.abs(p - after.matrix[i][j]) > 1e-7));
  return (
    Math.abs(previousLoss - loss) < leastGain && !(Number.EPSILON * Math.abs(loss) > leastGain && hasMoved())
  );
}
