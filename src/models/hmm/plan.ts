// From fitHmm's data and options to a task for Baum-Welch, and the models to start it from.
import {
  checkChoice,
  checkCount,
  checkList,
  checkNotNegative,
  checkPositive,
  given,
} from "../../checks/arguments";
import { fail, mapWithin } from "../../checks/errors";
import { checkNames, checkStateCount, stateFinder } from "../../checks/names";
import { range } from "../../numerics/arrays";
import { seededRandom } from "../../numerics/random";
import { checkAllow } from "../../trellis/constraints";
import { bioRules, IOB1_ADVICE, isIob1 } from "../../trellis/span-tags";
import { checkKind } from "../kinds";
import type { Sequence } from "../sequences";
import { isLabelled, type Part, type Task } from "./baum-welch";
import type { Parts } from "./emissions/family";
import { hmmArrays } from "./hmm";
import type { FromData, FromStart, HmmOptions } from "./options";
import type { HmmArrays } from "./scores";
import {
  blankParts,
  chainStart,
  FAMILIES,
  guessedParameters,
  newGuess,
  sampleOf,
  varianceFloors,
} from "./starts";

type Data = readonly Sequence<unknown, string>[];

export interface Plan {
  readonly task: Task;
  /** A model whose zeros are just those that the fit may not change. */
  readonly blank: HmmArrays<unknown>;
  readonly starts: readonly (() => HmmArrays<unknown>)[];
  /** Whether the states are interchangeable, and so need sorting. */
  readonly sorts: boolean;
}

export function planFromStart<S extends string, X>(data: Data, options: HmmOptions & FromStart<S, X>): Plan {
  const { start, fixed = [] } = options;
  checkKind("start", start, "hmm");
  checkList("fixed", fixed);
  for (const part of fixed) checkChoice("a fixed part", part, ["initial", "transitions", "emissions"]);
  const blank = hmmArrays(start) as HmmArrays<unknown>;
  return {
    task: taskOf(data, start.states, blank, options, fixed),
    blank,
    starts: [() => blank],
    sorts: false,
  };
}

export function planFromData<S extends string>(data: Data, options: HmmOptions & FromData<S>): Plan {
  const { emissions, restarts = 10, seed = 0 } = options;
  const allow = (options.allow ?? (() => true)) as (from: string | null, to: string) => boolean;
  checkFamily(options);
  checkCount("restarts", restarts, 1);
  const labels = new Set(data.flatMap(({ states = [] }) => states).filter((state) => state !== null));
  const states = statesOf(options.states, [...labels]);
  checkAllow(allow, states);
  if (allow === bioRules && isIob1(data.map(({ states = [] }) => states))) fail(IOB1_ADVICE);
  const sample = sampleOf(data);
  const blank = { ...chainStart(states, allow, () => 1), ...blankParts(emissions, data, states, options) };
  const isWords = emissions === "words";
  const task = taskOf(
    data,
    states,
    blank,
    { pseudocount: isWords ? 0.1 : 0, ...given(options) },
    isWords ? ["emissions"] : [],
  );
  if (isLabelled(task)) return { task, blank, starts: [() => blank], sorts: false };

  const random = seededRandom(seed);
  function start(k: number): HmmArrays<unknown> {
    // The starts take turns: states that persist and well-settled clusters, then a looser guess at both.
    // Symbols have no clusters, and their states as often alternate as persist, so they get more loose starts.
    const isCareful = k % (emissions === "categorical" ? 4 : 2) === 0;
    const chain = chainStart(states, allow, (i, j) =>
      i < 0 ? 1 : isCareful ? 1 + (i === j ? states.length : 0) : 0.5 + random(),
    );
    const guess = newGuess(sample, states.length, random, isCareful);
    // The first start trusts the labels, and guesses only for the states that have none.
    const trust = k === 0 && labels.size > 0 ? 1e-3 : 1;
    return { ...blank, ...chain, parameters: guessedParameters(blank, data, task, guess, trust) };
  }
  const starts = range(states.length === 1 ? 1 : restarts).map((k) => () => start(k));
  return { task, blank, starts, sorts: labels.size === 0 && options.allow === undefined };
}

function checkFamily({ emissions, symbols, covariance }: FromData<string>): void {
  checkChoice("emissions", emissions, FAMILIES);
  if (symbols !== undefined) checkNames("symbols", symbols);
  if (covariance !== undefined) checkChoice("covariance", covariance, ["full", "diagonal"]);
  if (symbols && emissions !== "categorical") fail("symbols is an option of categorical emissions only");
  if (covariance && emissions !== "multivariateGaussian")
    fail("covariance is an option of multivariateGaussian emissions only");
}

/** Given a number, the labels come first and the rest are numbered. */
function statesOf(wanted: number | readonly string[] | undefined, labels: string[]): readonly string[] {
  if (wanted === undefined && labels.length === 0)
    fail("the data has no states, so say how many to find, as in states: 2");
  if (typeof wanted === "number") checkCount("states", wanted, Math.max(1, labels.length));
  const count = typeof wanted === "number" ? wanted : (wanted ?? labels).length;
  checkStateCount("fitHmm", count);
  if (typeof wanted !== "number") return checkNames("states", wanted ?? labels);
  return [...new Set([...labels, ...range(wanted).map(String)])].slice(0, wanted);
}

function taskOf(
  data: Data,
  states: readonly string[],
  { family }: Parts<unknown>,
  options: HmmOptions,
  fixed: readonly Part[],
): Task {
  const { pseudocount = 0, minVariance } = options;
  checkNotNegative("pseudocount", pseudocount);
  if (minVariance !== undefined) checkPositive("minVariance", minVariance);
  const placeOf = stateFinder(states);
  const sequences = mapWithin("sequence", data, ({ observations, states: labels }) => ({
    length: observations.length,
    encoded: family.encode(observations, 0, observations.length),
    known:
      labels && Int32Array.from(labels, (state, t) => (state === null ? -1 : placeOf(state, "state", t))),
  }));
  const floors = /gaussian/i.test(family.name ?? "") ? varianceFloors(sampleOf(data)) : [];
  return { states, sequences, fixed, pseudocount, minVariance: floors.map((floor) => minVariance ?? floor) };
}
