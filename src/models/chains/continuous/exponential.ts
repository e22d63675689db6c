// P(t) = exp(Qt), by uniformisation. Let a clock tick at random, at the rate λ at which the quickest state is left.
// At each tick the chain takes a step of the ordinary chain R = I + Q/λ, which may be to stay. So
//
//   P(t) = Σₖ Poisson(k; λt) Rᵏ
//
// The sum is short while λt ≤ 1, and longer times follow from P(2t) = P(t)². No term is negative, so tiny
// probabilities keep their digits however stiff Q is. No eigenvalue is needed, so they may repeat.
import { fail } from "../../../checks/errors";
import { dot, max, normalise, sum, timesMatrix, zeros } from "../../../numerics/arrays";

export type Matrix = number[][];

/** What P(t) is made of, for every t up to some longest time. */
export interface Exponential {
  /** λ */
  readonly clockRate: number;
  /** I, R, R², … */
  readonly powers: Matrix[];
  /** P(1/λ), P(2/λ), P(4/λ), … */
  readonly squares: Matrix[];
}

/** The work grows with the cube of this. */
export const MOST_STATES = 200;

/** `rates` is Q with zeros on its diagonal. */
export function exponential(rates: Matrix, longest: number): Exponential {
  const leaving = rates.map(sum);
  const clockRate = max(leaving) || 1 / (longest || 1);
  if (!Number.isFinite(clockRate * longest))
    fail(`a rate of ${clockRate} over a time of ${longest} is more jumps than a number can hold`);
  const step = rates.map((row, i) => row.map((q, j) => (i === j ? clockRate - leaving[i] : q) / clockRate));
  const powers = [rates.map((_, i) => zeros(rates.length).with(i, 1))];
  // 1/18! is lost in rounding. But a far state's first term comes only after a step for each state on the way.
  while (powers.length < 18 + Math.min(rates.length, 32))
    powers.push(product(step, powers[powers.length - 1]));

  const oneTick = poissonWeights(1, powers.length);
  const squares = [rates.map((_, i) => mixedRow(powers, oneTick, i))];
  while (2 ** squares.length <= clockRate * longest) {
    const last = squares[squares.length - 1];
    // Each row is scaled back to 1, or its rounding error would double every time.
    squares.push(product(last, last).map(normalise));
  }
  return { clockRate, powers, squares };
}

/** Row `from` of P(t). The fractional part of λt takes the sum, and the whole part takes squares. */
export function transitionRow(
  { clockRate, powers, squares }: Exponential,
  from: number,
  time: number,
): number[] {
  const ticks = clockRate * time;
  const first = mixedRow(powers, poissonWeights(ticks % 1, powers.length), from);
  return binaryDigits(Math.floor(ticks)).reduce((row, level) => timesMatrix(row, squares[level]), first);
}

/** (P(t) v)ᵢ = Σₖ Poisson(k; the fractional part of λt) · coefficients[k], for all t whose λt has one whole part. */
export interface Series {
  readonly from: number;
  /** Each square that was used, and the column that it multiplied. */
  readonly factors: { level: number; before: number[] }[];
  /** v, after all those squares. */
  readonly column: number[];
  /** (Rᵏ column)ᵢ */
  readonly coefficients: number[];
}

export function series(
  { powers, squares }: Exponential,
  from: number,
  v: number[],
  wholeTicks: number,
): Series {
  let column = v;
  const factors = binaryDigits(wholeTicks).map((level) => {
    const before = column;
    column = squares[level].map((row) => dot(row, before));
    return { level, before };
  });
  return { from, factors, column, coefficients: powers.map((power) => dot(power[from], column)) };
}

/** The powers of 2 that add up to n: 5 gives [0, 2]. */
function binaryDigits(n: number): number[] {
  const levels: number[] = [];
  for (let level = 0, left = n; left > 0; level++, left = Math.floor(left / 2))
    if (left % 2 === 1) levels.push(level);
  return levels;
}

/** e^(−mean) meanᵏ / k!, for k below `count`. */
export function poissonWeights(mean: number, count: number): number[] {
  const weights = new Array<number>(count);
  for (let k = 0, weight = Math.exp(-mean); k < count; weight *= mean / ++k) weights[k] = weight;
  return weights;
}

/** Row i of Σₖ weights[k] Rᵏ. */
export function mixedRow(powers: Matrix[], weights: number[], i: number): number[] {
  const row = zeros(powers[0].length);
  for (let k = 0; k < powers.length; k++) addTimes(row, weights[k], powers[k][i]);
  return row;
}

/** target += factor · values */
export function addTimes(target: number[], factor: number, values: readonly number[]): void {
  for (let j = 0; j < target.length; j++) target[j] += factor * values[j];
}

export function product(a: Matrix, b: Matrix): Matrix {
  return a.map((row) => timesMatrix(row, b));
}
