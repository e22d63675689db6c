// From a start to the top of its hill. Baum-Welch climbs well at first and slowly at last, so the gradient takes over.
import { isFamily } from "../../distributions/family";
import type { Ending, Iteration } from "../../fitting/train";
import { maximise } from "./direct";
import { baumWelch, type Run } from "./em";
import { countParameters } from "./parameters";
import type { HmmArrays } from "./scores";
import type { Task } from "./task";
import { poolsExactly, tiesEmissions } from "./ties";

/** With more free parameters, Baum-Welch's cheap steps win. */
const MOST_HURRIED = 200;

/** Whether no M step can keep to the model's form. */
export function needsGradient(model: HmmArrays, { ties, terms }: Task): boolean {
  return terms !== undefined || ties.isStationary || (tiesEmissions(ties) && !poolsExactly(model, ties));
}

/** Whether the M step is exact. */
export function hasClosedForm(model: HmmArrays, task: Task): boolean {
  const { family } = model;
  return (
    !needsGradient(model, task) &&
    (!isFamily(family) || family.hasClosedForm || task.fixed.includes("emissions"))
  );
}

/** A fit from the user's own start takes exact M steps all the way, so that it can be followed by hand. */
export function* climb(run: Run, task: Task, isUsersStart: boolean): Generator<Iteration, Ending> {
  if (needsGradient(run.model, task)) return yield* maximise(run, task);
  const isExact = hasClosedForm(run.model, task);
  const updates = baumWelch(run, task);
  for (let k = 0; k < (isExact ? 20 : 3); k++) yield updates.next().value;
  if (!isWorthHurrying(run.model, task) || (isExact && isUsersStart)) return yield* updates;
  if (!isExact) return yield* maximise(run, task);
  for (const { loss, converged } of maximise(run, task)) {
    yield { loss, converged: false };
    if (converged) break;
  }
  // An exact update has the last word, since it can reach a boundary, or leave a floor.
  return yield* updates;
}

function isWorthHurrying(model: HmmArrays, task: Task): boolean {
  const { family } = model;
  // A vector's score costs far more than its tuned M step.
  if (!isFamily(family) || family.name === "multivariateGaussian" || task.leastGain === 0) return false;
  return countParameters(model, task) <= MOST_HURRIED;
}
