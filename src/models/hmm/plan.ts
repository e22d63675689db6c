// From fitHmm's data and options to a task, and the models to start it from.
import {
  checkChoice,
  checkCount,
  checkCountUpTo,
  checkList,
  checkOptions,
  given,
} from "../../checks/arguments";
import { fail } from "../../checks/errors";
import { checkNames, checkStateCount } from "../../checks/names";
import type { Term } from "../../distributions/covariates";
import { partForms, isFamily, type Family } from "../../distributions/family";
import { range } from "../../numerics/arrays";
import { seededRandom } from "../../numerics/random";
import { bioRules, checkAllow, IOB1_ADVICE, isIob1 } from "../../trellis";
import { checkKind } from "../kinds";
import { blankEmissions, readPlan, sharedIn } from "./blank";
import { shifted } from "./centring";
import { hasClosedForm, needsGradient } from "./climb";
import { termsIn } from "./covariates";
import { keepingTies } from "./em";
import { estimatesProblem } from "./estimates";
import { hmmArrays } from "./hmm";
import { spreadSample } from "./observed";
import type { FromData, FromStart, HmmOptions } from "./options";
import type { HmmArrays } from "./scores";
import { Search, type Pause } from "./search";
import { chainStart } from "./starts";
import { isLabelled, newTask, type Data, type Task } from "./task";
import { checkShared, tiesEmissions, type Ties } from "./ties";
import { levelLogits } from "./transitions";

export interface Plan {
  readonly task: Task;
  /** A model whose zeros are just those that the fit may not change. */
  readonly blank: HmmArrays;
  /** Each calls `pause` often, so that it can be stopped. */
  readonly starts: readonly ((pause: Pause) => Promise<HmmArrays>)[];
  /** Looks for higher hills near those that the starts climbed, and gives a start on each. */
  readonly nearby?: (tops: readonly HmmArrays[], pause: Pause) => Promise<HmmArrays[]>;
  /** Whether the states are interchangeable, and so need sorting. */
  readonly sorts: boolean;
}

export function planFromStart<S extends string, X>(data: Data, options: HmmOptions & FromStart<S, X>): Plan {
  const { start, fixed = [], shared = [], covariance } = options;
  checkKind("start", start, "hmm");
  checkList("fixed", fixed);
  checkList("shared", shared);
  for (const part of fixed) checkChoice("a fixed part", part, ["initial", "transitions", "emissions"]);
  const model = hmmArrays(start) as HmmArrays;
  if (covariance !== undefined) checkStartCovariance(model, covariance);
  const added = transitionTerms(data, options);
  if (added && model.logits)
    fail("the start's transitions have covariates already, so leave transitions out");
  const blank = withSlopes(model, added);
  const ties = tiesOf(options, [...shared, ...(covariance === "tied" ? ["covariance"] : [])]);
  const task = checked(blank, newTask(data, start.states, blank, { ...options, ties }));
  const first = keepingTies(
    shifted(blank, task.centres, 1),
    task,
    blank.initial.map(() => 1),
  );
  return { task, blank: { ...blank, initial: first.initial }, starts: [async () => first], sorts: false };
}

function checkStartCovariance({ family }: HmmArrays, covariance: string): void {
  checkChoice("covariance, with a start,", covariance, ["tied", "spherical"]);
  const form = isFamily(family) ? family.form : undefined;
  if (form?.family !== "multivariateGaussian")
    fail("covariance is an option of multivariateGaussian emissions only");
  if (covariance === "spherical" && form.covariance === "full")
    fail("a spherical covariance needs a start with lists of variances, not matrices");
}

const [RESTARTS, MOST_RESTARTS] = [10, 10_000];

export function planFromData<S extends string>(data: Data, options: HmmOptions & FromData<S>): Plan {
  const { restarts = RESTARTS, seed = 0 } = options;
  const allow = (options.allow ?? (() => true)) as (from: string | null, to: string) => boolean;
  const parts = readPlan(options);
  checkCountUpTo("restarts", restarts, 1, MOST_RESTARTS);
  const labels = new Set(data.flatMap(({ states = [] }) => states).filter((state) => state !== null));
  const states = stateNames(options.states, [...labels]);
  checkAllow(allow, states);
  if (allow === bioRules && isIob1(data.map(({ states = [] }) => states))) fail(IOB1_ADVICE);
  spreadSample(data);
  const plain = { ...chainStart(states, allow, () => 1), ...blankEmissions(data, states, parts, options) };
  const terms = transitionTerms(data, options);
  const blank = withSlopes(plain, terms);
  const isWords = parts[0].plan.family === "words";
  const defaults = isWords && { pseudocount: terms ? 0 : 0.1, fixed: ["emissions" as const] };
  const ties = tiesOf(options, sharedIn(parts, options.covariance));
  const task = checked(blank, newTask(data, states, blank, { ...defaults, ...given(options), ties }));
  const first = withDeadEnds(blank, task);
  if (isWords || (isLabelled(task) && hasClosedForm(blank, task)))
    return { task, blank, starts: [async () => first], sorts: false };

  const search = new Search(data, { ...first, logits: undefined }, task, seededRandom(seed));
  const hasOneHill =
    (states.length === 1 || isLabelled(task)) &&
    !partForms((blank.family as Family).form).some(({ mixture }) => mixture);
  const start = (k: number) => async (pause: Pause) =>
    withSlopes(await search.start(k, hasOneHill, pause), terms);
  const nearby: Plan["nearby"] = async (tops, pause) =>
    (await search.nearby(tops, pause)).map((model) => withSlopes(model, terms));
  return {
    task,
    blank,
    starts: range(hasOneHill ? 1 : restarts).map(start),
    // Whoever asks for fewer starts wants a quick fit.
    nearby: hasOneHill || restarts < RESTARTS ? undefined : nearby,
    sorts: labels.size === 0 && options.allow === undefined,
  };
}

/** A labelled state that only ever ends a sequence, as death does, is not left. */
function withDeadEnds(model: HmmArrays, task: Task): HmmArrays {
  if (
    !isLabelled(task) ||
    task.pseudocount > 0 ||
    task.fixed.includes("transitions") ||
    task.ties.isStationary ||
    task.terms
  )
    return model;
  const [seen, left] = [0, 1].map(
    (short) =>
      new Set(
        task.sequences.flatMap(({ known = [], length }) => [...new Set(known.slice(0, length - short))]),
      ),
  );
  const matrix = model.matrix.map((row, i) =>
    seen.has(i) && !left.has(i) && row[i] > 0 ? row.map((_, j) => Number(i === j)) : row,
  );
  return { ...model, matrix };
}

function transitionTerms(data: Data, { transitions }: HmmOptions): Term[] | undefined {
  if (transitions === undefined) return undefined;
  checkOptions("transitions", transitions, ["covariates"]);
  checkList("transitions.covariates", transitions.covariates);
  return transitions.covariates.length > 0
    ? termsIn(data, transitions.covariates, (_n, t) => t > 0)
    : undefined;
}

function withSlopes(model: HmmArrays, terms?: readonly Term[]): HmmArrays {
  return terms ? { ...model, logits: levelLogits(model.matrix, terms) } : model;
}

function tiesOf(
  { initial, covariance }: HmmOptions & { covariance?: string },
  shared: readonly string[],
): Ties {
  if (initial !== undefined) checkChoice("initial", initial, ["stationary"]);
  return { shared, isSpherical: covariance === "spherical", isStationary: initial === "stationary" };
}

/** Refuses the options that can't go together. */
function checked(blank: HmmArrays, task: Task): Task {
  const { ties, terms, fixed, pseudocount } = task;
  checkShared(blank, ties);
  if (ties.isStationary && terms)
    fail(
      'initial: "stationary" can\'t go with covariates on the transitions: a chain that keeps changing has no stationary distribution',
    );
  if (ties.isStationary && fixed.includes("initial"))
    fail('the initial distribution can\'t be both "stationary" and fixed');
  if (tiesEmissions(ties) && fixed.includes("emissions"))
    fail("fixed emissions can't be made to share parameters");
  if (terms && pseudocount > 0)
    fail("pseudocount can't go with covariates on the transitions, which have no counts to add to");
  const problem = needsGradient(blank, task) && estimatesProblem(blank, task);
  if (problem)
    fail(`a fit with shared parameters, a stationary start or covariates on the transitions ${problem}`);
  return task;
}

/** Given a number, the labels come first and the rest are numbered. */
function stateNames(wanted: number | readonly string[] | undefined, labels: string[]): readonly string[] {
  if (wanted === undefined && labels.length === 0)
    fail("the data has no states, so say how many to find, as in states: 2");
  if (typeof wanted === "number") checkCount("states", wanted, Math.max(1, labels.length));
  const count = typeof wanted === "number" ? wanted : (wanted ?? labels).length;
  checkStateCount("fitHmm", count);
  if (typeof wanted !== "number") return checkNames("states", wanted ?? labels);
  return [...new Set([...labels, ...range(wanted).map(String)])].slice(0, wanted);
}
