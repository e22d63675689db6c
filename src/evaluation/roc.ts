// Call an example positive if its score reaches a threshold. The ROC curve follows both kinds of error as that falls.
import { checkNumber, checkOptions, isList, isRecord } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { entry } from "../checks/names";
import type { Distribution } from "../checks/probabilities";
import { sum } from "../numerics/arrays";
import { aligned, type Listed, type ScoreOptions } from "./pairs";

/** A receiver operating characteristic. */
export interface Roc {
  /** The chance that a random positive example scores above a random negative one. A tie counts half. */
  readonly area: number;
  /** One for each distinct score, from the highest, after one at which nothing is positive. */
  readonly points: readonly { threshold: number; falsePositiveRate: number; truePositiveRate: number }[];
}

export type RocOptions = ScoreOptions & {
  /** The label that counts as positive, against all the others. By default it is true, or 1. */
  positive?: string | number | boolean;
};

type Label = string | number | boolean;
type Case = { score: number; isPositive: boolean; weight: number };

/** The ROC curve and its area. A score is any number that is higher for positives, or a classifier's probabilities. */
export function roc(
  gold: Listed<Label | null>,
  scores: Listed<number | Distribution<string>> | Float64Array,
  options: RocOptions = {},
): Roc {
  checkOptions("roc", options, ["positive", "weights"]);
  const cases = readCases(
    gold,
    isList(scores) ? Array.from(scores as ArrayLike<number>) : scores,
    options,
  ).filter(({ weight }) => weight > 0);
  cases.sort((a, b) => b.score - a.score);
  const [positives, negatives] = [true, false].map((kind) =>
    sum(cases.filter(({ isPositive }) => isPositive === kind).map(({ weight }) => weight)),
  );
  if (positives === 0 || negatives === 0)
    fail(
      `${positives === 0 ? "no" : "every"} label is ${quote(options.positive ?? true)}, and an ROC curve needs both kinds`,
    );
  const points = [{ threshold: Infinity, falsePositiveRate: 0, truePositiveRate: 0 }];
  let [hits, alarms, hitsBefore, alarmsBefore, area] = [0, 0, 0, 0, 0];
  cases.forEach(({ score, isPositive, weight }, k) => {
    if (isPositive) hits += weight;
    else alarms += weight;
    if (cases[k + 1]?.score === score) return;
    area += ((alarms - alarmsBefore) * (hits + hitsBefore)) / 2;
    [hitsBefore, alarmsBefore] = [hits, alarms];
    points.push({
      threshold: score,
      falsePositiveRate: alarms / negatives,
      truePositiveRate: hits / positives,
    });
  });
  return { area: area / (positives * negatives), points };
}

function readCases(
  gold: Listed<Label | null>,
  scores: Listed<unknown>,
  { positive, weights }: RocOptions,
): Case[] {
  const sequences = aligned(gold, scores, weights);
  return sequences.flatMap((sequence, n) =>
    sequence.gold.flatMap((label, t) => {
      const weight = sequence.weightAt(t);
      if (label === null) return [];
      const place = sequences.length > 1 ? `sequence ${n}, position ${t}` : `position ${t}`;
      if (positive === undefined && ![true, false, 1, 0].includes(label as number))
        fail(
          `${place}: the label is ${quote(label)}. Labels are true or false, unless you pass the positive one, as in { positive: "wet" }.`,
        );
      if (positive !== undefined && typeof label !== typeof positive)
        fail(`${place}: the label ${quote(label)} can't be compared with ${quote(positive)}`);
      const given = sequence.predicted[t];
      const score = isRecord(given) ? entry(given, String(positive ?? true)) : given;
      checkNumber(`${place}: the score`, score);
      return [{ score, weight, isPositive: positive === undefined ? Boolean(label) : label === positive }];
    }),
  );
}
