// Where a fit sets out from. Each start is the square roots of the rates.
import { sum, zeroMatrix, zeros } from "../../../numerics/arrays";
import { drawNormal, type Random } from "../../../numerics/random";
import type { Problem } from "./problem";

/**
 * Changes seen over time spent, as if no pair hid a jump. Half a change more, over one more gap, keeps each rate
 * above 0, where its slope would vanish.
 */
export function crudeStart({ states, jumps, pairs }: Problem): number[] {
  const [changes, timeIn] = [zeroMatrix(states.length, states.length), zeros(states.length)];
  for (const { from, to, gap, count } of pairs) {
    changes[from][to] += count;
    timeIn[from] += count * gap;
  }
  const meanGap = sum(timeIn) / sum(changes.map(sum));
  return jumps.map(({ from, to }) => Math.sqrt((changes[from][to] + 0.5) / (timeIn[from] + meanGap)));
}

/** Each rate times a random factor, most often between 1/5 and 10: hidden jumps make the crude rates too low. */
export function scatteredStart(crude: readonly number[], random: Random): number[] {
  return crude.map((root) => root * Math.exp(0.2 + 0.7 * drawNormal(random)));
}
