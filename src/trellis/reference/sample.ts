import { fromLogs } from "../../numerics/log-space";
import { draw, type Random } from "../../numerics/random";
import type { Trellis } from "./trellis";

/**
 * Draws a path with probability in proportion to its weight, from right to left:
 *
 *   P(state i at t | state j at t+1) ∝ alpha[t][i] · edge(t+1, i, j)
 */
export function samplePath(
  trellis: Trellis<number>,
  logAlpha: readonly number[][],
  random: Random,
): number[] {
  const path = new Array<number>(trellis.length);
  for (let t = trellis.length - 1; t >= 0; t--) {
    const isLast = t === trellis.length - 1;
    const logs = logAlpha[t].map((weight, i) => weight + (isLast ? 0 : trellis.edge(t + 1, i, path[t + 1])));
    path[t] = draw(fromLogs(logs), random);
  }
  return path;
}
