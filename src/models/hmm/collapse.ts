// A state can raise the likelihood as far as it likes by shrinking onto a few values. That is no real optimum.
import type { Family, Sample } from "../../distributions/family";
import { countSlots } from "../../distributions/likelihood";
import { weightedMean } from "../../distributions/moments";
import { max, range, sum } from "../../numerics/arrays";
import { floorsReached } from "./floors";
import type { HmmArrays } from "./scores";
import { isLabelled, samplesOf, type Task } from "./task";

/** The places of those that are at a floor, or are spikes. */
export function collapsedStates(model: HmmArrays, task: Task): number[] {
  if (!task.floor || task.fixed.includes("emissions")) return [];
  const [floors, samples] = [floorsReached(model, task), isLabelled(task) ? [] : samplesOf(model, task)];
  return range(floors.length).filter(
    (j) => floors[j].some(({ isCollapse }) => isCollapse) || (samples[j] && isSpike(model, samples, j)),
  );
}

/** As logarithms: a spike is 100 times as high as a state that it lies within about three standard deviations of. */
const [HIGHER, WITHIN] = [Math.log(100), 4.5];

/** Among many values a few lie close together by chance, and a narrow state on them beats the wide one around it. */
function isSpike({ family, parameters }: HmmArrays, samples: readonly Sample<unknown>[], j: number): boolean {
  if (countBesideCommonest(samples[j]) >= 4 * countSlots(family as Family, parameters[j])) return false;
  /** The mean log density that state i gives to what state k emitted. */
  function height(i: number, k: number): number {
    const [{ values, weights, inputs }, logDensity] = [samples[k], family.logDensity(parameters[i])];
    return weightedMean({ values: range(values.length), weights }, (t) => logDensity(values[t], inputs?.[t]));
  }
  return parameters.some(
    (_, i) => i !== j && height(j, j) > height(i, i) + HIGHER && height(i, j) > height(i, i) - WITHIN,
  );
}

/** How many observations say anything about the spread. */
function countBesideCommonest({ values, weights }: Sample<unknown>): number {
  const counts = new Map<unknown, number>();
  values.forEach((value, t) => counts.set(value, (counts.get(value) ?? 0) + weights[t]));
  return (sum(weights) - max([...counts.values()])) / Math.min(1, max(weights));
}
