// Special functions.
import betainc from "@stdlib/math-base-special-betainc";
import digamma from "@stdlib/math-base-special-digamma";
import erfc from "@stdlib/math-base-special-erfc";
import gammainc from "@stdlib/math-base-special-gammainc";
import logGamma from "@stdlib/math-base-special-gammaln";
import { integrate } from "./quadrature";

const logFactorials = new Float64Array(1024);

/** log k! The small ones are remembered. */
export function logFactorial(k: number): number {
  return k < logFactorials.length ? (logFactorials[k] ||= logGamma(k + 1)) : logGamma(k + 1);
}

/** Above this, the terms of the next four functions would cancel, so they take Stirling's series. */
export const LARGE = 1000;

/** log (aᵃ e⁻ᵃ / Γ(a)) */
export function logGammaPeak(a: number): number {
  return a > LARGE
    ? Math.log(a / (2 * Math.PI)) / 2 - 1 / (12 * a) + 1 / (360 * a ** 3)
    : a * Math.log(a) - a - logGamma(a);
}

/** Its derivative by log a. */
export function logGammaPeakSlope(a: number): number {
  return a > LARGE ? 0.5 + 1 / (12 * a) - 1 / (120 * a ** 3) : a * (Math.log(a) - digamma(a));
}

/** log (Γ(a + k) / (Γ(a) aᵏ)), which tends to 0 as a grows. */
export function logRising(a: number, k: number): number {
  if (a <= LARGE) return logGamma(a + k) - logGamma(a) - k * Math.log(a);
  return (a + k - 0.5) * Math.log1p(k / a) - k - k / (12 * a * (a + k));
}

/** Its derivative by log a. */
export function logRisingSlope(a: number, k: number): number {
  if (a <= LARGE) return a * (digamma(a + k) - digamma(a)) - k;
  return a * Math.log1p(k / a) - k + k / (2 * (a + k)) + (1 / a - a / (a + k) ** 2) / 12;
}

/** log r − r + 1 for r = x / mean. Near r = 1 its terms cancel, and log1p keeps the digits. */
export function logFall(x: number, mean: number): number {
  const excess = (x - mean) / mean;
  return (Math.abs(excess) < 0.5 ? Math.log1p(excess) : Math.log(x) - Math.log(mean)) - excess;
}

/** log (rateᵏ e^−rate / k!) for any k above 0, with no large terms that cancel. */
export function logPoisson(k: number, rate: number): number {
  return logGammaPeak(k) - Math.log(k) + k * logFall(rate, k);
}

/** Φ(z), the chance that a standard normal variable is under z or, for the `upper` tail, over it. */
export function normalTail(z: number, upper: boolean): number {
  return erfc((upper ? z : -z) / Math.SQRT2) / 2;
}

/** Φ⁻¹(p), by Newton's method on log Φ. That is concave, so from a start below the answer no step overshoots. */
export function normalQuantile(p: number): number {
  if (p > 0.5) return -normalQuantile(1 - p);
  if (p === 0.5 || p === 0) return p === 0 ? -Infinity : 0;
  let z = -Math.min(38, Math.sqrt(-2 * Math.log(p)));
  for (let step = Infinity, rounds = 0; Math.abs(step) > 1e-9 && rounds < 20; rounds++) {
    const below = normalTail(z, false);
    z += step = (Math.log(p / below) * below * Math.sqrt(2 * Math.PI)) / Math.exp((-z * z) / 2);
  }
  return z;
}

/** The same tails for a beta variable. */
export function betaTail(x: number, a: number, b: number, upper: boolean): number {
  return betainc(x, a, b, true, upper);
}

/** And for a gamma variable of scale 1. */
export function gammaTail(x: number, shape: number, upper: boolean): number {
  if (x <= 0) return Number(upper);
  if (shape <= 100) return gammainc(x, shape, true, upper);
  // That package is out by up to 2% at larger shapes. There the density of u = log(x / shape) is a smooth bell.
  const [u, peak] = [Math.log1p((x - shape) / shape), logGammaPeak(shape)];
  const reach = Math.sign(u || 1) * Math.min(12 / Math.sqrt(shape), 40 / Math.abs(x - shape));
  const beyond = Math.abs(integrate((v) => Math.exp(peak + shape * (v - Math.expm1(v))), u, u + reach)) || 0;
  return u >= 0 === upper ? beyond : 1 - beyond;
}

/** The chance that a χ² variable is `statistic` or more. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  return degreesOfFreedom === 0 ? 1 : gammaTail(statistic / 2, degreesOfFreedom / 2, true);
}

/** 95% of a normal distribution lies within this many standard deviations of its mean. */
export const Z_95 = 1.959963984540054;
