import { normalise, timesMatrix } from "../../../numerics/arrays";

/**
 * start · Aᵏ. Squaring gives A², A⁴, A⁸, …, and the binary digits of k say which to use, so k = 10¹⁸
 * takes 60 squarings. Each row is scaled back to 1, or its rounding error would double every time.
 */
export function afterSteps(start: number[], matrix: number[][], steps: number): number[] {
  let distribution = start;
  let power = matrix;
  let left = steps;
  // A squaring costs as much as one plain step for each state.
  for (; left > matrix.length; left = Math.floor(left / 2)) {
    if (left % 2 === 1) distribution = timesMatrix(distribution, power);
    power = square(power);
  }
  for (; left > 0; left--) distribution = timesMatrix(distribution, power);
  return distribution;
}

function square(matrix: number[][]): number[][] {
  return matrix.map((row) => normalise(timesMatrix(row, matrix)));
}
