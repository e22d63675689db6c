// The commonest separation needs no search: a feature of one sign that never comes with some label.
import { centredFeatures } from "../columns";
import type { Dataset } from "../dataset";
import { findContexts, findWeight, type Design } from "../layout";
import type { Layout } from "../linear";

const [POSITIVE, NEGATIVE] = [1, 2];

/** That label's weight tends to −∞. If it has none, those of the labels that do come tend to +∞. */
export function escapesOfEmptyCells(data: Dataset, design: Design, layout: Layout): Int8Array {
  const { firsts, owners } = layout;
  const { signs, choices, isSeen, unweighted } = countCells(data, design, layout);
  const escapes = new Int8Array(owners.length);
  signs.forEach((flags, f) => {
    if (flags !== POSITIVE && flags !== NEGATIVE) return;
    const [sign, first, end] = [flags === POSITIVE ? 1 : -1, firsts[f], firsts[f + 1]];
    let seen = unweighted[f];
    for (let w = first; w < end; w++) seen += isSeen[w];
    if (seen >= choices[f]) return;
    const isAgainstZero = !unweighted[f] && end - first < data.states.length;
    for (let w = first; w < end; w++) escapes[w] = isAgainstZero ? sign * isSeen[w] : sign * (isSeen[w] - 1);
  });
  return escapes;
}

/**
 * For each feature: the signs of its values, the most labels that were possible where it fired, and whether it came
 * with a label for which it has no weight. For each weight, whether its feature and its label came together.
 */
function countCells(
  data: Dataset,
  design: Design,
  layout: Layout,
): Record<"signs" | "choices" | "unweighted" | "isSeen", Int16Array> {
  const { gold, states, dictionary } = data;
  const { firsts, owners } = layout;
  const [signs, choices, unweighted] = [0, 1, 2].map(() => new Int16Array(firsts.length - 1));
  const isSeen = new Int16Array(owners.length);
  const contexts = design.kind === "memm" ? findContexts(data).map((c) => dictionary.size + c) : undefined;
  const visit = centredFeatures(data, design, new Float64Array());
  visit((t, f, value) => {
    // Where the label is unknown, it could be any.
    signs[f] |= gold[t] < 0 ? POSITIVE | NEGATIVE : value > 0 ? POSITIVE : NEGATIVE;
    choices[f] = Math.max(
      choices[f],
      contexts ? firsts[contexts[t] + 1] - firsts[contexts[t]] : states.length,
    );
    const w = findWeight(layout, f, gold[t]);
    if (w < 0) unweighted[f] = 1;
    else isSeen[w] = 1;
  });
  return { signs, choices, unweighted, isSeen };
}
