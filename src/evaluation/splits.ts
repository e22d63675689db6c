// An item is an example or a whole sequence. A sequence is never cut, so nothing leaks from one part to the other.
import { checkCount, checkFinite, checkList, checkOptions, isRecord } from "../checks/arguments";
import { fail } from "../checks/errors";
import { weightedMoments } from "../distributions/moments";
import { weightOf } from "../models/data/weights";
import { range, sum } from "../numerics/arrays";
import { seededRandom, shuffled } from "../numerics/random";

/** Only an example or a sequence has one. In any other item, `weight` may be in kilograms. */
function countOf(item: unknown, n: number): number {
  return isRecord(item) && ("features" in item || "observations" in item) ? weightOf(item, `item ${n}`) : 1;
}

/** Without the items of weight 0. */
function counted<T>(data: readonly T[]): T[] {
  checkList("data", data);
  return data.filter((item, n) => countOf(item, n) > 0);
}

/** Holds out the items that a shuffle puts between `from` and `to`. Both parts keep the data's order. */
function holdOut<T>(data: readonly T[], seed: number, from: number, to: number): { train: T[]; test: T[] } {
  const held = new Set(shuffled(range(data.length), seededRandom(seed)).slice(from, to));
  return { train: data.filter((_, k) => !held.has(k)), test: data.filter((_, k) => held.has(k)) };
}

export type TrainTestSplitOptions = {
  /** The share to hold out: 0.2. */
  test?: number;
  /** The same seed gives the same split. */
  seed: number;
};

/** Holds out a random share of the items, `test` (0.2), for testing. */
export function trainTestSplit<T>(
  data: readonly T[],
  options: TrainTestSplitOptions,
): { train: T[]; test: T[] } {
  const items = counted(data);
  checkOptions("trainTestSplit", options, ["test", "seed"]);
  const { test = 0.2, seed } = options;
  checkFinite("test", test);
  const count = Math.round(test * items.length);
  if (count < 1 || count >= items.length)
    fail(`a test share of ${test} of ${items.length} items leaves one part empty`);
  return holdOut(items, seed, 0, count);
}

export type CrossValidateOptions = {
  /** By default 5. */
  folds?: number;
  /** The same seed gives the same folds. */
  seed: number;
};

/**
 * Holds out each of `folds` (5) parts in turn, and calls `score` to fit on the rest and test on it.
 * If items have weights, each fold counts in the mean by its total weight.
 */
export async function crossValidate<T>(
  data: readonly T[],
  options: CrossValidateOptions,
  score: (train: T[], test: T[]) => number | Promise<number>,
): Promise<{ scores: number[]; mean: number; sd: number }> {
  const items = counted(data);
  checkOptions("crossValidate", options, ["folds", "seed"]);
  const { folds = 5, seed } = options;
  checkCount("folds", folds, 2);
  if (folds > items.length) fail(`${folds} folds need as many items, but the data has ${items.length}`);
  const cut = (fold: number): number => Math.round((fold * items.length) / folds);
  const isWeighted = items.map(countOf).some((count) => count !== 1);
  const [scores, weights]: number[][] = [[], []];
  for (const fold of range(folds)) {
    const { train, test } = holdOut(items, seed, cut(fold), cut(fold + 1));
    weights.push(isWeighted ? sum(test.map(countOf)) : 1);
    scores.push(await score(train, test));
    checkFinite(`the score of fold ${fold}`, scores[fold]);
  }
  const { mean, sd } = weightedMoments({ values: scores, weights });
  return { scores, mean, sd: sd * Math.sqrt(folds / (folds - 1)) };
}
