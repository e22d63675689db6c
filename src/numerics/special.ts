// Special functions. Their packages load on first use.
import { once } from "./once";

const gammaln = once(() => require("@stdlib/math-base-special-gammaln") as (x: number) => number);
const gammainc = once(
  () =>
    require("@stdlib/math-base-special-gammainc") as (
      x: number,
      s: number,
      regularised: boolean,
      upper: boolean,
    ) => number,
);

/** log k! */
export function logFactorial(k: number): number {
  return gammaln()(k + 1);
}

/** The chance that a χ² variable is `statistic` or more. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  return degreesOfFreedom === 0 || statistic <= 0
    ? 1
    : gammainc()(statistic / 2, degreesOfFreedom / 2, true, true);
}

/** 95% of a normal distribution lies within this many standard deviations of its mean. */
export const Z_95 = 1.959963984540054;
