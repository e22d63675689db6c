import { normalise, picked, range, sum } from "../../../numerics/arrays";

/** The stationary distribution of a closed class, with 0 for the states outside it. */
export function stationaryWithin(matrix: number[][], members: readonly number[]): number[] {
  const shares = solveStationary(picked(matrix, members).map((row) => picked(row, members)));
  return matrix.map((_, j) => shares[members.indexOf(j)] ?? 0);
}

/**
 * Solves π = π A for one closed class, by the method of Grassmann, Taksar and Heyman.
 * It never subtracts, so it stays accurate when some transitions are as rare as 1e-13.
 */
function solveStationary(matrix: number[][]): number[] {
  const a = matrix.map((row) => [...row]);
  const leaving: number[] = [];
  // Remove the last state k, and send whatever entered it on to where it would go next.
  for (let k = a.length - 1; k > 0; k--) {
    leaving[k] = sum(a[k].slice(0, k)); // this is 1 − a[k][k]
    const onward = a[k].slice(0, k).map((p) => (p === 0 ? 0 : p / leaving[k]));
    for (let i = 0; i < k; i++) for (let j = 0; j < k; j++) a[i][j] += a[i][k] * onward[j];
  }
  // Put the states back. What flows into k equals what flows out: π[k] · leaving[k] = Σᵢ π[i] a[i][k].
  let pi = [1];
  for (let k = 1; k < a.length; k++) {
    const inflow = sum(range(k).map((i) => pi[i] * a[i][k]));
    pi = normalise([...pi.map((p) => p * leaving[k]), inflow]);
  }
  return pi;
}
