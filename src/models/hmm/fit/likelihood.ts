// The likelihood as a function of the free parameters, to be maximised directly, or probed for standard errors.
//
// The gradient of log P(observations) is the expected gradient of log P(states, observations) (Fisher's identity).
// So one E step gives it: each part's score, weighted by γ or ξ.
import { TrelliumError } from "../../../checks/errors";
import { coordinatesOf, type Coordinates } from "../../../fitting/coordinates";
import type { Point } from "../../../fitting/optimisers/quasi-newton";
import { countFree } from "../../../fitting/parameters";
import { sum } from "../../../numerics/arrays";
import type { ExpectedCounts } from "../../../trellis";
import { mapParts, type Parts } from "../parts";
import { flooredValues, lifted, liftNear } from "./floors";
import { eStep, freeParts, lossOf, parametersOf, type Task } from "./task";

export interface HmmPoint extends Point {
  readonly model: Parts;
  readonly counts: ExpectedCounts;
}

export interface Likelihood {
  readonly start: HmmPoint;
  objective(x: readonly number[]): HmmPoint;
  modelAt(x: readonly number[]): Parts;
}

/** How many numbers a fit is free to choose. */
export function countParameters(model: Parts, task: Task): number {
  const distinct = new Map(parametersOf(model, task).map((parameter) => [parameter.key, parameter]));
  distinct.delete(null);
  return sum([
    ...[...distinct.values()].map((parameter) => (parameter.isRound ? 1 : countFree([parameter]))),
    ...freeParts(model, task).map((part) => part.countFree?.() ?? 0),
  ]);
}

/** A variance that is at its floor stays there. */
export function freeCoordinates(model: Parts, task: Task): Coordinates {
  const all = parametersOf(model, task);
  const floored = flooredValues(model, all, task);
  return coordinatesOf(all, (k, d) => {
    const { key, isRound } = all[k];
    return key === null || floored.has(`${key} ${d}`) ? null : `${key} ${isRound ? 0 : d}`;
  });
}

export function likelihoodNear(first: Parts, task: Task): Likelihood {
  const [coordinates, lift] = [freeCoordinates(first, task), liftNear(first, task)];
  const lengths = freeParts(first, task).map((part) => part.named(task.states).length);
  const withValues = (values: number[][]): Parts =>
    mapParts(first, (part, k) => part.withValues(values.splice(0, lengths[k])), task.free);
  const modelAt = (x: readonly number[]): Parts => withValues(coordinates.valuesAt(x));
  const isPulled = first.initial.follow && task.free.includes("transitions");
  const steps = isPulled ? coordinatesOf(first.transitions.named(task.states)) : undefined;

  function pointAt(x: readonly number[], model: Parts): HmmPoint {
    const tallies = freeParts(model, task).map((part) => part.derivatives!(task));
    const counts = eStep(model, task, tallies);
    const blocks = tallies.flatMap((tally) => tally.result(counts));
    const gradient = coordinates.gradient(blocks.flatMap((block) => block.gradient));
    // The transitions' coordinates come last.
    const from = x.length - (steps?.start.length ?? 0);
    const pull = steps ? throughStart(model, steps, x.slice(from), counts.starts) : [];
    return {
      x,
      model,
      counts,
      loss: lossOf(model, counts.logTotal, task),
      gradient: gradient.map((slope, k) => -slope - (k < from ? 0 : pull[k - from])),
      information: () => coordinates.information(blocks.map((block) => block.information())),
    };
  }
  const start = pointAt(coordinates.start, lifted(first, lift));
  function objective(x: readonly number[]): HmmPoint {
    try {
      const values = coordinates.valuesAt(x);
      if (values.flat().every(Number.isFinite)) return pointAt(x, lifted(withValues(values), lift));
    } catch (error) {
      // A long step can round a probability to 0, and so make the data impossible.
      if (!(error instanceof TrelliumError)) throw error;
    }
    return { ...start, x, loss: Infinity, gradient: x.map(() => NaN) };
  }
  return { start, objective, modelAt };
}

/** A start π that follows from the transitions adds the slope of Σⱼ startsⱼ log πⱼ to their gradient at x. */
function throughStart(
  { initial, transitions }: Parts,
  steps: Coordinates,
  x: number[],
  starts: Float64Array,
): number[] {
  const STEP = 1e-5;
  function startsLog(k: number, shift: number): number {
    const moved = transitions.withValues(steps.valuesAt(x.with(k, x[k] + shift)));
    return sum(initial.follow!(moved).probabilities.map((p, j) => starts[j] && starts[j] * Math.log(p)));
  }
  return x.map((_, k) => (startsLog(k, STEP) - startsLog(k, -STEP)) / (2 * STEP));
}
