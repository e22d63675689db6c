// A large CRF's loss and gradient, with less work than the sweep does.
// - exp(Σ weights) = Π exp(weight), so there is an exp for each weight, and none for each position and state.
// - A transition that has no weight has the factor 1. With every factor written as 1 + excess, only the seen ones need
//   a product. Those lie scattered, so SIMD works across sequences, in eight "lanes", and not across states.
import type { Kernels } from "../../../simd/binary";
import { range } from "../../../numerics/arrays";
import { findWeight } from "../layout";
import { AFTER } from "../linear";
import { LANES, type Lanes } from "./lane-plan";
import type { Problem } from "./problem";
import type { Shard } from "./shards";

/** Positions `from` to `to`, and their lane's part of the table. */
interface Run {
  readonly from: number;
  readonly to: number;
  readonly table: Float64Array;
}

/** Adds a run's errors, marginals less observed counts, to the features' gradient. */
type Scatter = (table: Float64Array, from: number, to: number) => void;

export function lossInLanes(
  kernels: Kernels,
  problem: Problem,
  { bounds, gradient }: Shard,
  lanes: Lanes,
  scatter: Scatter,
): number {
  const { size, weights, firstContext } = problem;
  const { runs, stride, into, outOf, spare, factors } = lanes;
  const place = (i: number, j: number): number => findWeight(problem, firstContext + AFTER + i, j);
  writeEdges(into, size, (j, i) => place(i, j), weights);
  const places = writeEdges(outOf, size, place, weights);
  const tables = range(LANES).map((lane) => lanes.table.subarray(lane * stride, (lane + 1) * stride));
  const [table, alpha, scales, links] = [lanes.table, lanes.alpha, lanes.scales, lanes.links].map(
    (array) => array.byteOffset,
  );
  const observed = new Float64Array(size * size);
  const last = runs.length - 1;
  let loss = 0;
  for (let first = 0; first < last; first += LANES) {
    const start = (lane: number): number => bounds[runs[Math.min(first + lane, last)]];
    const batch = tables.map((table, lane) => ({ table, from: start(lane), to: start(lane + 1) }));
    const length = Math.max(...batch.map(({ from, to }) => to - from));
    batch.forEach((run, lane) => {
      writeNodes(kernels, problem, factors.values, run, length);
      writeLinks(problem, lanes.links, lane, run, length);
    });
    kernels.forwardInLanes(table, stride, length, size, alpha, scales, links, into.byteOffset);
    batch.forEach((run, lane) => (loss += lossOfNodes(problem, lanes.scales, lane, run)));
    batch.forEach((run, lane) => weighScales(problem, lanes.scales, lane, run));
    kernels.clear(spare.byteOffset, spare.length);
    spare.fill(1, 0, LANES);
    kernels.backwardInLanes(
      table,
      stride,
      length,
      size,
      alpha,
      scales,
      links,
      outOf.byteOffset,
      spare.byteOffset,
    );
    for (const run of batch) {
      subtractLabels(problem, run, observed);
      scatter(run.table, run.from, run.to);
    }
  }
  places.forEach(({ w, pair }, edge) => {
    if (w < 0) return;
    gradient[w] = factors.values[w] * (outOf[4 * edge + 1] + outOf[4 * edge + 2]) - observed[pair];
    loss -= weights[w] * observed[pair];
  });
  return loss;
}

/** Lists each state's edges as `timesEdges` reads them. A state that has none gets one with no excess. */
function writeEdges(
  out: Float64Array,
  size: number,
  place: (state: number, other: number) => number,
  weights: Float64Array,
): { w: number; pair: number }[] {
  const integers = new Int32Array(out.buffer, out.byteOffset, 2 * out.length);
  let edge = 0;
  return range(size).flatMap((state) => {
    const seen = range(size).filter((other) => place(state, other) >= 0);
    return (seen.length > 0 ? seen : [0]).map((other, k, others) => {
      const w = place(state, other);
      out.set([w < 0 ? 0 : Math.exp(weights[w]) - 1, 0, 0], 4 * edge);
      integers.set([8 * LANES * other, Number(k === others.length - 1)], 8 * edge++ + 6);
      return { w, pair: state * size + other };
    });
  });
}

/** exp(nodes), and then 1s up to the batch's length. */
function writeNodes(
  kernels: Kernels,
  { size, rows, cells }: Problem,
  { byteOffset: factors }: Float64Array,
  { table, from, to }: Run,
  length: number,
): void {
  kernels.multiplyRows(
    table.byteOffset,
    size,
    from,
    to,
    rows.starts.byteOffset,
    rows.places.byteOffset,
    factors,
  );
  kernels.multiplyCells(
    table.byteOffset,
    from * size,
    cells.starts[from],
    cells.starts[to],
    cells.cells?.byteOffset ?? 0,
    cells.places.byteOffset,
    factors,
  );
  for (let k = (to - from) * size; k < length * size; k++) table[k] = 1;
}

/** 1 where a position follows another of its sequence. */
function writeLinks(
  { contexts }: Problem,
  links: Float64Array,
  lane: number,
  { from, to }: Run,
  length: number,
): void {
  for (let t = 0; t < length; t++)
    links[t * LANES + lane] = from + t < to && contexts[from + t] >= AFTER ? 1 : 0;
}

/** log Z − the labels' node scores = −log Πₜ scale[t] · exp(node[t][gold]). A log is taken only when the product drifts. */
function lossOfNodes(
  { size, gold, counts }: Problem,
  scales: Float64Array,
  lane: number,
  { table, from, to }: Run,
): number {
  let loss = 0;
  let product = 1;
  for (let t = 0; t < to - from; t++) {
    product *= scales[t * LANES + lane] * table[t * size + gold[from + t]];
    const count = counts ? counts[from + t] : 1;
    const goesOn = from + t + 1 < to && (!counts || counts[from + t + 1] === count);
    if (goesOn && product > 1e-50 && product < 1e50) continue;
    loss -= count * Math.log(product);
    product = 1;
  }
  return loss;
}

/**
 * Backward hands each position's total on to the one before, times its scale. That total is 1 after a run's end. With
 * these factors it becomes the position's count, so the marginals and the edges' counts come out weighted.
 */
function weighScales({ counts }: Problem, scales: Float64Array, lane: number, { from, to }: Run): void {
  for (let t = from; counts && t < to; t++)
    scales[(t - from) * LANES + lane] *= counts[t] / (t + 1 < to ? counts[t + 1] : 1);
}

/** Takes the observed counts from the marginals, and adds the labels' edges to `observed`. */
function subtractLabels(
  { size, gold, counts, contexts }: Problem,
  { table, from, to }: Run,
  observed: Float64Array,
): void {
  for (let t = from; t < to; t++) {
    const count = counts ? counts[t] : 1;
    table[(t - from) * size + gold[t]] -= count;
    if (contexts[t] >= AFTER) observed[gold[t - 1] * size + gold[t]] += count;
  }
}
