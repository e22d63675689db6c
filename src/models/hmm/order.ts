// Swapping two states' names changes no likelihood, so an order has to be chosen: that of their means.
import { isRecord } from "../../checks/arguments";
import { namesOf } from "../../checks/names";
import type { Family } from "../../distributions/family";
import { weightedMean } from "../../distributions/moments";
import { range, sum } from "../../numerics/arrays";
import type { Run } from "./em";
import type { HmmArrays } from "./scores";
import { samplesOf, type Task } from "./task";

export function sorted({ model, counts }: Run, task: Task): Run {
  const { family, parameters, initial, matrix, logits } = model;
  const own = family.inputs ? [NaN] : meansOf(model);
  const means = own.some(Number.isNaN) ? meansInData(model, task) : own;
  const order = range(means.length).sort((i, j) => means[i] - means[j]);
  const inOrder = <V>(items: ArrayLike<V>): V[] => order.map((j) => items[j]);
  return {
    model: {
      family,
      parameters: inOrder(parameters),
      initial: inOrder(initial),
      matrix: inOrder(matrix).map(inOrder),
      logits: logits && { ...logits, rows: inOrder(logits.rows).map(inOrder) },
    },
    counts: counts && {
      ...counts,
      starts: Float64Array.from(inOrder(counts.starts)),
      pairs: Float64Array.from(order.flatMap((i) => inOrder(counts.pairs.subarray(i * order.length)))),
    },
  };
}

function meansOf({ family, parameters }: HmmArrays): number[] {
  return parameters.map((p) => {
    const { mean, symbols = {} } = family.expect?.([p], [1]) ?? {};
    return ([mean].flat()[0] as number) ?? sum(namesOf(symbols).map((symbol, k) => k * symbols[symbol]));
  });
}

/** A regression has no one mean, and a t may have none, so this takes that of what each state emitted, in the first stream. */
function meansInData(model: HmmArrays, task: Task): number[] {
  const { form } = model.family as Family;
  const [name, { symbols }] = form.streams?.[0] ?? ["", form];
  return samplesOf(model, task).map(({ values, weights }) => {
    const parts = values.map((x) => (isRecord(x) ? x[name] : x));
    return weightedMean(
      { values: parts, weights: parts.map((x, t) => (x === null ? 0 : weights[t])) },
      (x) => (symbols ? symbols.indexOf(x as string) : ([x].flat()[0] as number)),
    );
  });
}
