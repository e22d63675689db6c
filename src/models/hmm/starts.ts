// Where a fit begins when the user gives no model to start from.
import { fail, quote } from "../../checks/errors";
import { normalise, range, sum, zeros } from "../../numerics/arrays";
import { clusterer } from "../../numerics/clusters";
import type { Random } from "../../numerics/random";
import type { ChainArrays } from "../markov/chain";
import type { Sequence } from "../sequences";
import type { Task } from "./baum-welch";
import { scratch } from "../../simd/workspace";
import { categoricalFamily } from "./emissions/categorical";
import type { Parts } from "./emissions/family";
import { gaussianFamily, independent, vectorFamily } from "./emissions/gaussian";
import { poissonFamily } from "./emissions/poisson";
import { wordParts } from "./emissions/words";
import type { HmmArrays } from "./scores";

export const FAMILIES = ["categorical", "gaussian", "multivariateGaussian", "poisson", "words"] as const;
/** "words" is categorical for labelled text, and guesses at an unknown word from its two ends and its shape. */
export type EmissionFamily = (typeof FAMILIES)[number];

type Data = readonly Sequence<unknown, string>[];

const SAMPLE = 2000;

/** Up to 2,000 of the observations, spread over the data. Steps of the golden ratio fall into no cycle of it. */
export function sampleOf(data: Data): unknown[] {
  const all = new Array<unknown>(sum(data.map(({ observations }) => observations.length)));
  let count = 0;
  for (const { observations } of data)
    for (let t = 0; t < observations.length; t++)
      if (observations[t] !== null) all[count++] = observations[t];
  if (count === 0) fail("every observation is missing, so there is nothing to learn from");
  return count <= SAMPLE
    ? all.slice(0, count)
    : range(SAMPLE).map((k) => all[Math.floor(((k * 0.6180339887498949) % 1) * count)]);
}

const asPoint = (observation: unknown): number[] =>
  typeof observation === "number" ? [observation] : Array.from(observation as number[]);

/** A standard deviation under a tenth of the usual gap between neighbouring values describes no real spread. */
export function varianceFloors(sample: readonly unknown[]): number[] {
  const points = sample.map(asPoint);
  return points[0].map((_, d) => {
    const values = Float64Array.from(new Set(points.map((point) => point[d]))).sort();
    const gaps = values
      .subarray(1)
      .map((value, k) => value - values[k])
      .sort();
    return Math.max(((gaps[gaps.length >> 1] ?? 1) / 10) ** 2, 1e-300);
  });
}

/** Emissions that know nothing yet, and rule nothing out. */
export function blankParts(
  name: EmissionFamily,
  data: Data,
  states: readonly string[],
  options: { symbols?: readonly string[]; covariance?: string },
): Parts<unknown> {
  const alike = (family: Parts<unknown>["family"], parameters: unknown): Parts<unknown> => ({
    family,
    parameters: states.map(() => parameters),
  });
  if (name === "words") return wordParts(lexiconOf(data, states), states.length);
  if (name === "poisson") return alike(poissonFamily, 1);
  if (name === "categorical") {
    const symbols = options.symbols ?? symbolsIn(data);
    return alike(
      categoricalFamily(symbols),
      symbols.map(() => 1 / symbols.length),
    );
  }
  if (name === "gaussian") return alike(gaussianFamily, independent([0], [1e300]));
  const [first] = sampleOf(data);
  const width =
    (first as number[]).length ||
    fail(`the first observation is ${quote(first)}; multivariateGaussian takes lists of numbers`);
  return alike(
    vectorFamily(width),
    independent(zeros(width), zeros(width).fill(1e300), options.covariance !== "diagonal"),
  );
}

function symbolsIn(data: Data): readonly string[] {
  const symbols = new Set<string>();
  data.forEach(({ observations }, n) =>
    Array.from(observations).forEach((symbol, t) => {
      if (typeof symbol === "string") symbols.add(symbol);
      else if (symbol !== null)
        fail(`sequence ${n}, observation ${t} is ${quote(symbol)}; a symbol is a string, or null if missing`);
    }),
  );
  return Object.freeze([...symbols].sort());
}

function lexiconOf(data: Data, states: readonly string[]): Map<string, number[]> {
  const lexicon = new Map<string, number[]>();
  data.forEach(({ observations, states: labels }, n) =>
    Array.from(observations as string[]).forEach((word, t) => {
      const label =
        labels?.[t] ?? fail(`sequence ${n} has no state at position ${t}; "words" needs every word labelled`);
      if (typeof word !== "string") return;
      lexicon.set(word, lexicon.get(word) ?? zeros(states.length));
      (lexicon.get(word) as number[])[states.indexOf(label)]++;
    }),
  );
  return lexicon;
}

/** Every allowed move has a weight; `weight(i, j)` says how much. i is −1 for the first state. */
export function chainStart(
  states: readonly string[],
  allow: (from: string | null, to: string) => boolean,
  weight: (i: number, j: number) => number,
): ChainArrays {
  const row = (from: string | null, i: number): number[] => {
    const weights = states.map((to, j) => (allow(from, to) ? weight(i, j) : 0));
    return weights.some((each) => each > 0)
      ? normalise(weights)
      : fail(`allow permits no state ${from === null ? "at the start" : `after ${quote(from)}`}`);
  };
  return { initial: row(null, -1), matrix: states.map(row) };
}

/** Guesses each observation's state, and estimates emissions from the guesses. A guess is worth `trust` labels. */
export function guessedParameters(
  blank: HmmArrays<unknown>,
  data: Data,
  task: Task,
  guess: (observation: unknown) => number[],
  trust: number,
): unknown[] {
  const size = task.states.length;
  const tally = blank.family.tally(blank.parameters, { ...task, pseudocount: 0 });
  task.sequences.forEach(({ length, encoded, known }, n) =>
    scratch().borrow(() => {
      const weights = scratch()
        .floats(length * size)
        .fill(0);
      for (let t = 0; t < length; t++) {
        const observation = data[n].observations[t];
        if (known && known[t] >= 0) weights.fill(1e-6, t * size, (t + 1) * size)[t * size + known[t]] = 1;
        else if (observation !== null)
          guess(observation).forEach((weight, j) => (weights[t * size + j] = trust * weight));
      }
      tally.add(encoded, weights);
    }),
  );
  return tally.estimate(() => undefined);
}

/** Symbols are shared out among the states at random. Numbers go, nearly whole, to their nearest cluster. */
export function newGuess(
  sample: readonly unknown[],
  size: number,
  random: Random,
  refine: boolean,
): (observation: unknown) => number[] {
  if (typeof sample[0] === "string") {
    const shares = new Map<unknown, number[]>();
    return (symbol) =>
      shares.get(symbol) ??
      (shares
        .set(symbol, normalise(range(size).map(() => 0.01 - Math.log(1 - random()))))
        .get(symbol) as number[]);
  }
  const nearest = clusterer(sample.map(asPoint), size, random, refine);
  const rows = range(size).map((k) => range(size).map((j) => (j === k ? 1 : 0.01 / size)));
  return (observation) => rows[nearest(asPoint(observation))];
}
