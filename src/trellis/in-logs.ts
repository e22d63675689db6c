// The two passes in log space, on flat arrays. They are slower than the scaled ones, but never underflow.
import { max } from "../numerics/arrays";
import { logSum } from "../numerics/log-space";

export interface Tables {
  readonly size: number;
  readonly edges: Float64Array;
  readonly table: Float64Array;
  readonly arriving: Float64Array;
}

/**
 * Replaces the nodes with log P(state | the positions so far), and returns the log of the total weight.
 * If no path is possible, it stops at a row that is all −Infinity.
 */
export function forwardInLogs({ size, edges, table, arriving }: Tables, length: number): number {
  const terms = new Float64Array(size);
  let logTotal = 0;
  for (let row = 0; row < length * size; row += size) {
    for (let j = 0; j < size; j++) {
      if (row > 0) for (let i = 0; i < size; i++) terms[i] = table[row - size + i] + edges[i * size + j];
      arriving[row + j] = row === 0 ? 0 : logSum(terms);
    }
    for (let j = 0; j < size; j++) terms[j] = table[row + j] += arriving[row + j];
    const top = max(terms);
    if (top === -Infinity) return top;
    // Taking out the top first keeps a huge score from swallowing the small remainder.
    for (let j = 0; j < size; j++) terms[j] -= top;
    const rest = logSum(terms);
    for (let j = 0; j < size; j++) table[row + j] = terms[j] - rest;
    logTotal += top + rest;
  }
  return logTotal;
}

/**
 * After `forwardInLogs`, replaces the table with the marginals, and adds each edge's expected count:
 *
 *   P(i at t−1, j at t) = P(j at t) · alpha[t−1][i] · edge(i, j) / arriving[t][j]
 */
export function backwardInLogs(
  { size, edges, table, arriving }: Tables,
  length: number,
  counts: Float64Array,
): void {
  const marginals = new Float64Array(size);
  const last = (length - 1) * size;
  for (let j = 0; j < size; j++) table[last + j] = Math.exp(table[last + j]);
  for (let row = last; row > 0; row -= size) {
    marginals.fill(0);
    for (let j = 0; j < size; j++) {
      if (table[row + j] === 0) continue;
      for (let i = 0; i < size; i++) {
        const pair =
          table[row + j] * Math.exp(table[row - size + i] + edges[i * size + j] - arriving[row + j]);
        marginals[i] += pair;
        counts[i * size + j] += pair;
      }
    }
    table.set(marginals, row - size);
  }
}
