import { checkOptions } from "../../checks/arguments";
import { fail } from "../../checks/errors";
import { sum } from "../../numerics/arrays";
import { criteria, type Criteria } from "../../fitting/criteria";
import type { Description } from "../../fitting/description";
import { withCost, type Estimated } from "../../fitting/estimates";
import type { Fit } from "../../fitting/fit";
import { once } from "../../numerics/once";
import { FIT_OPTIONS, train, type Outcome } from "../../fitting/train";
import { logTotal } from "../../trellis";

import { readSequences, type Sequence } from "../data/sequences";
import { weightOf } from "../data/weights";
import { baumWelch, type Run } from "./em";
import type { EmissionFamily, EmissionPlan } from "./blank";
import { shifted } from "./centring";
import { climb, hasClosedForm } from "./climb";
import { collapsedStates } from "./collapse";
import { describeHmm } from "./describe";
import { estimatesProblem, hmmEstimates, identityWarnings } from "./estimates";
import type { OwnState } from "./emissions/own";
import { floorsReached } from "./floors";
import { hmmFrom, type Hmm } from "./hmm";
import type { FitHmmOptions, Fitted, FromData, FromStart } from "./options";
import { sorted } from "./order";
import { countParameters } from "./parameters";
import { planFromData, planFromStart } from "./plan";
import { sequenceScores, type HmmArrays } from "./scores";
import { separatedParameters, separationWarnings } from "./separation";
import { countsOf, isLabelled, lossOf, type Task } from "./task";
import { dataWarnings, PASSED_OVER, stateWarnings } from "./warnings";

/** A fitted HMM, with what is needed to compare it with others. */
export interface HmmFit<S extends string, X, P extends object = object>
  extends Fit<Hmm<S, X, P>>, Estimated, Criteria {
  /** The final loss from each start. Where they differ, there are local optima. */
  readonly restarts: readonly number[];
  /** How many of the starts ended within 0.01 of the best. If only one did, try more `restarts`. */
  readonly agreed: number;
  /** The states that have shrunk onto values that hardly vary. There are some only if every start had one. */
  readonly collapsed: readonly S[];
  /** For `likelihoodRatioTest`. */
  readonly description: Description;
}

const COMMON = [
  ...FIT_OPTIONS,
  "pseudocount",
  "minVariance",
  "initial",
  "transitions",
  "covariance",
  "given",
];
const AGREEMENT = 0.01;
/** In densities, as `withCost` counts. */
const MOST_CHECKED = 2_000_000;

type Finished = Run & Outcome & { logLikelihood: number; loss: number; isSound: boolean };

/**
 * Learns an HMM. Labelled data is counted. Unlabelled or partly labelled data takes Baum-Welch, and then steps
 * along the gradient, until the loss falls by less than `tolerance` (1e-9) for each observation.
 * States that nothing tells apart are sorted by their mean, and by default named "0", "1", …
 */
export async function fitHmm<
  S extends string,
  X,
  const F extends EmissionPlan = EmissionFamily,
  P extends object = object,
>(
  data: readonly Sequence<X | null, S>[],
  options: FitHmmOptions<S, X, F, P>,
): Promise<HmmFit<S, X, Fitted<F, P>>> {
  const hasStart = Object(options).start !== undefined;
  checkOptions(
    hasStart ? "fitHmm with a start" : "fitHmm",
    options,
    hasStart
      ? ["start", "fixed", "shared", ...COMMON]
      : ["emissions", "states", "restarts", "allow", "symbols", "start", ...COMMON],
  );
  const sequences = withoutWeightless(readSequences(data));
  return train("fitHmm", options, async (loop, pause) => {
    const { task, blank, starts, nearby, sorts } = hasStart
      ? planFromStart(sequences, options as FromStart<S, X>)
      : planFromData(sequences, options as FromData<S>);
    const climbFrom = (run: Run, stage?: string): Promise<Finished> =>
      finish(run, task, () => loop(climb(run, task, hasStart), options.maxIterations ?? 1000, stage));
    const runs: Finished[] = [];
    for (const [k, start] of starts.entries())
      runs.push(
        await climbFrom(
          { model: await start(pause) },
          starts.length > 1 ? `start ${k + 1} of ${starts.length}` : undefined,
        ),
      );
    const tops = runs
      .toSorted((a, b) => a.loss - b.loss)
      .filter((run, k, all) => run.isSound && !(run.loss - all[k - 1]?.loss < AGREEMENT));
    for (const model of (await nearby?.(
      tops.map((run) => run.model),
      pause,
    )) ?? []) {
      // What it finds counts as the best start's own end.
      const [before, run] = [bestOf(runs, task), await climbFrom({ model }, "splitting and merging states")];
      if (run.isSound && (!before.isSound || run.loss < before.loss - AGREEMENT))
        runs[runs.indexOf(before)] = run;
    }
    const best = bestOf(runs, task);
    const { model, counts, history, stopped, logLikelihood, loss } = sorts
      ? { ...best, ...sorted(best, task) }
      : best;
    const parameterCount = countParameters(blank, task);
    const cost = estimatesProblem(blank, task)
      ? Infinity
      : parameterCount * sum(sequences.map(({ observations }) => observations.length)) * task.states.length;
    const unbounded = stopped === "maxIterations" ? [] : separatedParameters(model, task);
    const estimates = once(() => hmmEstimates(model, blank, task, unbounded));
    const collapsed = best.isSound ? [] : collapsedStates(model, task);
    const isInside = best.isSound && floorsReached(model, task).flat().length === 0;
    const warnings = Object.freeze([
      ...dataWarnings(sequences, model, task),
      ...(counts ? stateWarnings(model, counts, task, collapsed) : []),
      ...(runs.some((run) => run.loss < loss - AGREEMENT) ? [PASSED_OVER] : []),
      ...separationWarnings(unbounded),
      // Beside a full search, the Hessian costs little.
      ...(nearby && cost <= MOST_CHECKED && stopped === "converged" && isInside && unbounded.length === 0
        ? identityWarnings(estimates())
        : []),
    ]);
    const describe = describeHmm(sequences, blank, task);
    return withCost(cost, {
      get description() {
        return describe();
      },
      model: named(task.states, shifted(model, task.centres, -1)) as Hmm<S, X, Fitted<F, P>>,
      history,
      stopped: unbounded.length > 0 ? "separated" : stopped,
      logLikelihood,
      loss,
      warnings,
      ...criteria(best.logLikelihood, parameterCount, task.observed),
      restarts: runs.map(({ loss }) => loss),
      agreed: runs.filter(({ loss }) => Math.abs(loss - best.loss) < AGREEMENT).length,
      collapsed: collapsed.map((j) => task.states[j] as S),
      estimates: () => estimates().map((row) => ({ ...row })),
    });
  });
}

/** A sequence of weight 0 keeps its place, by which errors name the others. */
function withoutWeightless<X, S extends string>(data: readonly Sequence<X, S>[]): Sequence<X, S>[] {
  const weights = data.map((sequence, n) => weightOf(sequence, `sequence ${n}`));
  if (weights.every((weight) => weight === 0))
    fail("every sequence has the weight 0, so there is nothing to learn from");
  return data.map((sequence, n) =>
    weights[n] > 0 ? sequence : { observations: [], covariates: sequence.covariates && [] },
  );
}

/** A start that has collapsed is no real optimum, however high its likelihood. */
function bestOf(runs: readonly Finished[], task: Task): Finished {
  const sound = runs.filter(({ isSound }) => isSound);
  return (sound.length > 0 ? sound : runs).reduce((a, b) => (b.loss < a.loss - 1e-9 * task.observed ? b : a));
}

async function finish(run: Run, task: Task, iterate: () => Promise<Outcome>): Promise<Finished> {
  // With every state known, the expected counts are the true ones, and one exact update is the answer.
  const isCounted = isLabelled(task) && hasClosedForm(run.model, task);
  if (isCounted) baumWelch(run, task).next();
  const outcome: Outcome = isCounted ? { history: [], stopped: "converged" } : await iterate();
  const scores = sequenceScores(run.model, task.sequences);
  // Counting throws an error that names the place, if a sequence is impossible.
  const logLikelihood = run.counts
    ? sum(scores.map((each, n) => (task.weights?.[n] ?? 1) * logTotal(each)))
    : countsOf(run.model, task).logTotal;
  return {
    ...run,
    ...outcome,
    logLikelihood,
    loss: lossOf(run.model, logLikelihood, task),
    isSound: collapsedStates(run.model, task).length === 0,
  };
}

/** The user's own emissions come back as the object that their `reestimate` returned. */
function named(states: readonly string[], model: HmmArrays): Hmm<string, unknown> {
  const own = model.parameters as OwnState<unknown>[];
  const isOwn = model.family.name === undefined && own.every(({ state }, j) => state === states[j]);
  return hmmFrom(states, model, isOwn ? own[0].emissions : undefined);
}
