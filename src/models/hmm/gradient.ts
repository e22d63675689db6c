// The gradient of log P(observations) is the expected gradient of log P(states, observations) (Fisher's identity).
// So one E step gives it: each term's score, weighted by γ or ξ.
import { isFamily, type Sample } from "../../distributions/family";
import { addProducts, scoreProducts, totalScore } from "../../distributions/likelihood";
import { SHARES } from "../../fitting/parameters";
import { dot, sum, zeroMatrix, zeros } from "../../numerics/arrays";
import { fromLogs } from "../../numerics/log-space";
import type { ExpectedCounts } from "../../trellis";
import type { HmmArrays } from "./scores";
import { countsOf, type Task } from "./task";
import { stationaryStart } from "./ties";
import { freeSteps, type Logits } from "./transitions";

/** The derivatives by some of the parameters, on their links' scales, and their information had the states been seen. */
export interface Derivatives {
  readonly gradient: readonly number[];
  information(): number[][];
}

/** The blocks are in the order of `parametersOf`. A pseudocount counts as an observation. */
export function differentiate(
  model: HmmArrays,
  task: Task,
): { counts: ExpectedCounts; blocks: Derivatives[] } {
  const { initial, matrix, logits } = model;
  const { sequences, pseudocount, ties } = task;
  const size = initial.length;
  const emitted = task.fixed.includes("emissions") ? undefined : task.batch.samples(size);
  const steps: Float64Array[] = [];
  const counts = countsOf(model, task, (n, gamma, xi) => {
    emitted?.add(sequences[n].encoded, gamma);
    if (xi) steps[n] = new Float64Array(xi);
  });
  const rows = logits
    ? logitDerivatives(logits, steps, task)
    : matrix.map((row, i) =>
        rowDerivatives(row, counts.pairs.subarray(i * size, (i + 1) * size), pseudocount),
      );
  return {
    counts,
    blocks: [
      ...(emitted ? emissionDerivatives(model, emitted.all(), pseudocount) : []),
      rowDerivatives(initial, counts.starts, pseudocount),
      ...(ties.isStationary ? throughStationary(rows, matrix, counts.starts) : rows),
    ],
  };
}

function emissionDerivatives(
  { family, parameters }: HmmArrays,
  samples: Sample<unknown>[],
  pseudocount: number,
): Derivatives[] {
  if (!isFamily(family)) return [];
  return parameters.map((p, j) => {
    const prior = family
      .parameters(p)
      .flatMap(({ domain, values }) =>
        domain === SHARES
          ? rowDerivatives(values, zeros(values.length), pseudocount).gradient
          : zeros(values.length),
      );
    return {
      gradient: totalScore(family, p, samples[j]).map((slope, k) => slope + prior[k]),
      information: () => scoreProducts(family, p, samples[j]),
    };
  });
}

/** By log pⱼ: the count of j, less the count that p expects. */
function rowDerivatives(row: readonly number[], seen: ArrayLike<number>, pseudocount: number): Derivatives {
  const counts = row.map((p, j) => (p > 0 ? seen[j] + pseudocount : 0));
  const total = sum(counts);
  return {
    gradient: row.map((p, j) => counts[j] - total * p),
    information: () => row.map((p, i) => row.map((q, j) => total * p * (Number(i === j) - q))),
  };
}

/** The same for bᵢⱼ, position by position: Σₜ (ξₜ(i, j) − γₜ₋₁(i) P(j | i, zₜ)) zₜ. */
function logitDerivatives(
  { rows }: Logits,
  steps: readonly Float64Array[],
  { sequences }: Task,
): Derivatives[] {
  const [size, width] = [rows.length, rows[0][0].length];
  const positions = sum(sequences.map(({ length }) => length));
  return rows.map((row, i) => {
    const free = freeSteps(row, i);
    /** `visit` gets z, ξₜ(i, ·), γₜ₋₁(i) and P(· | i, z). */
    function forEachStep(
      visit: (z: readonly number[], xi: Float64Array, at: number, gamma: number, p: number[]) => void,
    ): void {
      const p = zeros(size);
      steps.forEach((xi, n) =>
        sequences[n].design?.forEach((z, t) => {
          const at = (t * size + i) * size;
          let [gamma, top, total] = [0, -Infinity, 0];
          for (let j = 0; j < size; j++) top = Math.max(top, (p[j] = dot(row[j], z)));
          for (let j = 0; j < size; j++) total += p[j] = Math.exp(p[j] - top);
          for (let j = 0; j < size; j++) p[j] /= total;
          for (let j = 0; j < size; j++) gamma += xi[at + j];
          if (t > 0) visit(z, xi, at, gamma, p);
        }),
      );
    }
    const gradient = zeros(free.length * width);
    forEachStep((z, xi, at, gamma, p) => {
      for (let k = 0; k < free.length; k++)
        for (let c = 0; c < width; c++)
          gradient[k * width + c] += (xi[at + free[k]] - gamma * p[free[k]]) * z[c];
    });
    function information(): number[][] {
      const blocks = free.map(() => zeroMatrix(width, width));
      // One more step's worth, spread over the data, keeps it positive where a step is never taken.
      forEachStep((z, _xi, _at, gamma, p) =>
        free.forEach((j, k) => addProducts(blocks[k], gamma * p[j] * (1 - p[j]) + 1 / positions, z)),
      );
      return blocks.flatMap((block, k) =>
        block.map((each) => [...zeros(k * width), ...each, ...zeros((free.length - k - 1) * width)]),
      );
    }
    return { gradient, information };
  });
}

/** A stationary start π moves with the transitions, so Σⱼ startsⱼ log πⱼ adds to their gradient. */
function throughStationary(
  rows: readonly Derivatives[],
  matrix: number[][],
  starts: Float64Array,
): Derivatives[] {
  const STEP = 1e-5;
  function startsLog(i: number, j: number, shift: number): number {
    const moved = matrix.with(i, fromLogs(matrix[i].map((p, k) => Math.log(p) + (k === j ? shift : 0))));
    return sum(stationaryStart(moved).map((share, k) => starts[k] && starts[k] * Math.log(share)));
  }
  return rows.map((row, i) => ({
    ...row,
    gradient: row.gradient.map(
      (slope, j) => slope + (startsLog(i, j, STEP) - startsLog(i, j, -STEP)) / (2 * STEP),
    ),
  }));
}
