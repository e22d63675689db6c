// A classifier's data and features, as the test of nested fits needs them.
import { range, sum, zeroMatrix, zeros } from "../../numerics/arrays";
import { fingerprint, hashOfPair, hashOfText, type Description } from "../../fitting/description";
import { columnMoments } from "./columns";
import type { Dataset } from "./dataset";

/** A sketch must be longer than the features are many, or any vector would lie in their span. */
const [SKETCH_LENGTH, MOST_SKETCHED] = [320, 256];
/** Each example adds to this many of a sketch's sums, so that no two examples look alike. */
const SUMS_EACH = 3;

export function describeClassifier(data: Dataset): Description {
  const { states, gold, weights, dictionary } = data;
  const totals = zeros(states.length);
  gold.forEach((j, t) => (totals[j] += weights?.[t] ?? 1));
  const labels = states.map(hashOfText);
  const fingerprints = [...featureFingerprints(data, labels), sum(totals)];
  const sketches = dictionary.size <= MOST_SKETCHED ? featureSketches(data, labels) : undefined;
  return {
    form: { model: "classifier" },
    data: fingerprint(states.map((value, j) => ({ value, weight: totals[j] }))),
    terms: [...(dictionary.keys() as string[]), "(intercept)"].map((name, f) => ({
      name,
      fingerprint: fingerprints[f],
      sketch: sketches?.[f],
    })),
  };
}

/** Of each feature's values together with the labels, since the same labels on other examples are other data. */
function featureFingerprints({ rows, gold, weights, dictionary }: Dataset, labels: number[]): number[] {
  const totals = zeros(dictionary.size);
  for (let t = 0; t < rows.length; t++)
    for (let k = rows.starts[t]; k < rows.starts[t + 1]; k++) {
      const value = rows.values?.[k] ?? 1;
      if (value !== 0) totals[rows.ids[k]] += (weights?.[t] ?? 1) * hashOfPair(value, labels[gold[t]]);
    }
  return totals;
}

/** Of each centred feature, and last of the intercept. */
function featureSketches(
  { rows, gold, weights, dictionary: { size } }: Dataset,
  labels: number[],
): number[][] {
  const { means } = columnMoments(rows);
  const sketches = zeroMatrix(size + 1, SKETCH_LENGTH);
  for (const round of range(SUMS_EACH))
    for (let t = 0; t < rows.length; t++) {
      const place = Math.floor(SKETCH_LENGTH * hashOfPair(t, round));
      const factor = (weights?.[t] ?? 1) * (hashOfPair(t, round + labels[gold[t]]) - 0.5);
      sketches[size][place] += factor;
      for (let k = rows.starts[t]; k < rows.starts[t + 1]; k++) {
        const f = rows.ids[k];
        sketches[f][place] += factor * ((rows.values?.[k] ?? 1) - (f < means.length ? means[f] : 0));
      }
    }
  return sketches;
}
