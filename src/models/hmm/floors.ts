// Keeps each state's variance from shrinking to 0.
import type { Reached, Sample } from "../../distributions/family";
import { sum } from "../../numerics/arrays";
import { once } from "../../numerics/once";
import type { HmmArrays } from "./scores";
import { samplesOf, type Task } from "./task";
import { tiesEmissions } from "./ties";

/** State j's parameters, with no variance under its floor. */
export type Lift = (p: unknown, j: number, report?: (reached: Reached) => void) => unknown;

/** `findSamples` gives what each state is fitted to. It is called only for a variance that is suspiciously small. */
export function liftFor(
  { floor, fixed, ties }: Task,
  findSamples: () => Sample<unknown>[],
  previous?: readonly unknown[],
): Lift {
  if (!floor || fixed.includes("emissions")) return (p) => p;
  const samples = once(() => {
    const own = findSamples();
    if (!tiesEmissions(ties)) return own;
    // A variance that the states share rests on all their values.
    const all = {
      ...own[0],
      weights: own[0].values.map((_, t) => sum(own.map(({ weights }) => weights[t]))),
    };
    return own.map(() => all);
  });
  return (p, j, report = () => {}) => floor(p, previous?.[j], () => samples()[j], report);
}

/** For a step from `model`. */
export function liftNear(model: HmmArrays, task: Task): Lift {
  return liftFor(task, () => samplesOf(model, task), model.parameters);
}

/** For each state, its variances that are at their floors. */
export function floorsReached(model: HmmArrays, task: Task, lift = liftNear(model, task)): Reached[][] {
  return model.parameters.map((p, j) => {
    const all: Reached[] = [];
    lift(p, j, (reached) => all.push(reached));
    return all;
  });
}
