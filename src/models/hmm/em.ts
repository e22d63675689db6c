// Baum-Welch for any family and many sequences. reference/baum-welch.ts has the same steps under their equations.
import type { Family } from "../../distributions/family";
import { reestimateRow } from "../../fitting/rows";
import type { Iteration } from "../../fitting/train";
import type { ExpectedCounts } from "../../trellis";
import type { Statistics } from "./emissions/batch";
import { liftNear } from "./floors";
import type { HmmArrays } from "./scores";
import { countsOf, hasSettled, lossOf, type Task } from "./task";
import { pooled, stationaryStart, tiesEmissions } from "./ties";

export interface Counts extends ExpectedCounts {
  /** The observations, each weighted for state j by γₜ(j). */
  readonly emitted: Statistics;
}

/** The E step. The trellis sums γ and ξ, and lends each sequence's γ to the emissions' sufficient statistics. */
export function eStep(model: HmmArrays, task: Task): Counts {
  const emitted = task.batch.statistics(model.parameters);
  const counts = countsOf(model, task, (n, gamma) => emitted.add(task.sequences[n].encoded, gamma));
  return { ...counts, emitted };
}

/** The M step: the rows of counts become shares, and each state's emissions are fitted to what it emitted. */
export function mStep(model: HmmArrays, { starts, pairs, emitted }: Counts, task: Task): HmmArrays {
  const { fixed, pseudocount } = task;
  const size = starts.length;
  const initial = reestimateRow(model.initial, starts, pseudocount);
  const matrix = model.matrix.map((row, i) =>
    reestimateRow(row, pairs.subarray(i * size, (i + 1) * size), pseudocount),
  );
  const next = keepingTies(
    {
      ...model,
      ...(!fixed.includes("initial") && { initial }),
      ...(!fixed.includes("transitions") && { matrix }),
      ...(!fixed.includes("emissions") && { parameters: emitted.fit(pseudocount) }),
    },
    task,
    emitted.weights(),
  );
  const lift = liftNear(model, task);
  return { ...next, parameters: next.parameters.map((p, j) => lift(p, j)) };
}

/** The nearest model that keeps to the ties. Each state's emissions count by its weight. */
export function keepingTies(model: HmmArrays, { ties }: Task, weights: readonly number[]): HmmArrays {
  return {
    ...model,
    ...(ties.isStationary && { initial: stationaryStart(model.matrix) }),
    ...(tiesEmissions(ties) && {
      parameters: pooled(model.family as Family, model.parameters, weights, ties),
    }),
  };
}

/** Where a fit has got to, and the counts that took it there. */
export interface Run {
  model: HmmArrays;
  counts?: ExpectedCounts;
}

/** Updates `run` in place. Each iteration reports the loss of the model that it started from. */
export function* baumWelch(run: Run, task: Task): Generator<Iteration, never> {
  for (let previousLoss = Infinity; ;) {
    const { model } = run;
    const counts = eStep(model, task);
    run.model = mStep(model, counts, task);
    run.counts = counts;
    const loss = lossOf(model, counts.logTotal, task);
    yield { loss, converged: hasSettled(previousLoss, loss, model, run.model, task) };
    previousLoss = loss;
  }
}
