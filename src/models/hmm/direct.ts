// The likelihood as a function of the free parameters, to be maximised directly, or probed for standard errors.
import { TrelliumError } from "../../checks/errors";
import type { Iteration, Ending } from "../../fitting/train";
import { descend, type Point } from "../../fitting/optimisers/quasi-newton";
import type { ExpectedCounts } from "../../trellis";
import type { Run } from "./em";
import { floorsReached, liftNear } from "./floors";
import { differentiate } from "./gradient";
import { freeCoordinates, withValues } from "./parameters";
import type { HmmArrays } from "./scores";
import { lossOf, type Task } from "./task";

interface HmmPoint extends Point {
  readonly model?: HmmArrays;
  readonly counts?: ExpectedCounts;
}

export interface Likelihood {
  readonly start: HmmPoint;
  objective(x: readonly number[]): HmmPoint;
  modelAt(x: readonly number[]): HmmArrays;
}

export function likelihoodNear(first: HmmArrays, task: Task): Likelihood {
  const coordinates = freeCoordinates(first, task);
  const lift = liftNear(first, task);
  const modelAt = (x: readonly number[]): HmmArrays => withValues(first, coordinates.valuesAt(x), task);

  function pointAt(x: readonly number[], asked: HmmArrays): HmmPoint {
    const model = { ...asked, parameters: asked.parameters.map((p, j) => lift(p, j)) };
    const { counts, blocks } = differentiate(model, task);
    return {
      x,
      model,
      counts,
      loss: lossOf(model, counts.logTotal, task),
      gradient: coordinates.gradient(blocks.flatMap(({ gradient }) => gradient)).map((slope) => -slope),
      information: () => coordinates.information(blocks.map((block) => block.information())),
    };
  }
  const start = pointAt(coordinates.start, first);
  function objective(x: readonly number[]): HmmPoint {
    try {
      const values = coordinates.valuesAt(x);
      if (values.flat().every(Number.isFinite)) return pointAt(x, withValues(first, values, task));
    } catch (error) {
      // A long step can round a probability to 0, and so make the data impossible.
      if (!(error instanceof TrelliumError)) throw error;
    }
    return { ...start, x, loss: Infinity, gradient: x.map(() => NaN) };
  }
  return { start, objective, modelAt };
}

/** Updates `run` in place, as `baumWelch` does. When a variance meets its floor, it starts again with that one held. */
export function* maximise(run: Run, task: Task): Generator<Iteration, Ending> {
  const { start, objective } = likelihoodNear(run.model, task);
  const steps = descend(objective, start, task.leastGain);
  Object.assign(run, { model: start.model, counts: start.counts });
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    const { model, counts } = value.point as HmmPoint;
    Object.assign(run, { model, counts });
    yield value;
    const isFloored = floorsReached(run.model, task).flat().length > 0;
    if (isFloored && freeCoordinates(run.model, task).start.length < start.x.length)
      return yield* maximise(run, task);
  }
}
