import { checkList } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { stateFinder } from "../checks/names";
import type { Known } from "../checks/probabilities";
import type { Crf } from "../models/linear/crf";
import { contextRow, INTERCEPT, linearOf, START, transitionRows, writeScores } from "../models/linear/linear";
import { encodeSequence } from "../models/linear/taggers";
import type { Memm } from "../models/linear/memm";
import { logSoftmax } from "../models/units";
import { sum } from "../numerics/arrays";
import { logSum } from "../numerics/log-space";
import { forward, logSemiring, normalisedTrellis, pathWeight, totalWeight } from "../trellis";
import type { Derivation } from "./derivation";
import { fromLog, joined, label, table, tex } from "./tex";

const MOST_POSITIONS = 6;

/**
 * One path's probability under one set of weights, normalised both ways: at each step, as an MEMM does,
 * and once over all paths, as a CRF does.
 */
export function normalisation<S extends string, X>(
  model: Memm<S, X> | Crf<S, X>,
  observations: ArrayLike<X>,
  path: readonly Known<S>[],
): Derivation<{ local: number; global: number }> {
  const linear = linearOf(model);
  if (model.kind !== "crf" && model.kind !== "memm")
    fail(`explain.normalisation needs an MEMM or a CRF, but got ${quote((model as { kind: string }).kind)}`);
  const rows = encodeSequence(linear, observations);
  checkList("path", path);
  if (path.length !== rows.length || path.length === 0)
    fail(
      `there are ${path.length} states for ${rows.length} observations; both need the same number, at least 1`,
    );
  const findState = stateFinder(linear.states);
  const places = path.map((state, t) => findState(state, "state", t));
  const size = linear.states.length;
  const absent = model.kind === "memm" ? -Infinity : 0;
  const [start, edges] = [contextRow(linear, START, absent), transitionRows(linear, absent)];
  const nodes = new Float64Array(rows.length * size);
  writeScores(linear, rows, contextRow(linear, INTERCEPT), nodes, 0, rows.length);

  const node = (t: number, j: number): number => nodes[t * size + j] + (t === 0 ? start[j] : 0);
  const choices = places.map((_, t) =>
    linear.states.map((_, j) => node(t, j) + (t === 0 ? 0 : edges[places[t - 1]][j])),
  );
  const [taken, normalisers] = [places.map((j, t) => choices[t][j]), choices.map(logSum)];
  const logZ = totalWeight(
    forward({ length: rows.length, size, node, edge: (_t, i, j) => edges[i][j] }, logSemiring),
    logSemiring,
  );
  // Both probabilities are found without subtracting one huge score from another.
  const shares = choices.map((scores, t) => logSoftmax(scores)[places[t]]);
  const withStart = nodes.map((_, k) => node(Math.floor(k / size), k % size));
  const scores = { length: rows.length, size, nodes: withStart, edges: Float64Array.from(edges.flat()) };
  const logGlobal = pathWeight(normalisedTrellis(scores), places, logSemiring);
  const product = (logs: number[]): string => joined(logs.map(fromLog), tex`\cdot`, MOST_POSITIONS);
  const stepName = (t: number): string => tex`${t === 0 ? "" : label(path[t - 1])} \to ${label(path[t])}`;
  return {
    kind: "derivation",
    title: `Two ways to normalise the path $${joined(path.map(label), tex`\to`, MOST_POSITIONS)}$`,
    value: { local: Math.exp(sum(shares)), global: Math.exp(logGlobal) },
    cutShort:
      path.length > MOST_POSITIONS
        ? `The table shows the first ${MOST_POSITIONS} of ${path.length} steps.`
        : undefined,
    steps: [
      {
        reason:
          "Each step has a factor, the exponential of its score. Beside it is the sum over all the steps that could be taken from the same state.",
        tex: table(
          "lrrr",
          ["step", "factor", "local sum", "share"].map(label),
          taken
            .slice(0, MOST_POSITIONS)
            .map((score, t) => [stepName(t), ...[score, normalisers[t], shares[t]].map(fromLog)]),
        ),
      },
      {
        reason:
          "An MEMM normalises locally, and multiplies the shares. A step with no rival has a share of 1, however badly it fits.",
        tex: tex`P_{\text{local}} \approx ${product(shares)} \approx ${fromLog(sum(shares))}`,
      },
      {
        reason:
          "A CRF multiplies the factors, and divides once by $Z$, the total over all paths. A step that fits badly costs the whole path.",
        tex: tex`P_{\text{global}} \approx \frac{${product(taken)}}{${fromLog(logZ)}} \approx ${fromLog(logGlobal)}`,
      },
    ],
  };
}
