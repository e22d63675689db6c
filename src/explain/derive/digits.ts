// Numbers of 40 digits that know how far off they may be. So rounding never refutes a line, and 1e-30 is not 2e-30.
import type { BigNumber } from "mathjs";
import { range } from "../../numerics/arrays";
import { once } from "../../numerics/once";
import { math } from "../mathjs";

export interface Digits {
  readonly x: BigNumber;
  /** log₁₀ of a bound on the error: −Infinity if it is exact. */
  readonly noise: number;
  /** Whether a small term met a far larger one on the way. Then what cancels to nothing may not be 0. */
  readonly isCoarse?: boolean;
}

/** The formula has no value here. The message says why. */
export class Undefined extends Error {}
/** There are too few digits to tell, so this point shows nothing. */
export class Unsure extends Error {}

const PRECISION = 40;
const EXACT = -Infinity;
/** In digits: a gap in size that makes a sum coarse. */
const FAR = 6;

const Big = /* @__PURE__ */ once(() =>
  (
    math().bignumber(0).constructor as unknown as {
      clone(config: object): new (x: number | string) => BigNumber;
    }
  ).clone({
    precision: PRECISION,
  }),
);

/** Indices, 0 and 1 are made again and again. */
const small = /* @__PURE__ */ once(() => range(10).map((k): Digits => ({ x: new (Big())(k), noise: EXACT })));

export const digitsOf = (value: number): Digits => small()[value] ?? { x: new (Big())(value), noise: EXACT };
export const pi = (): Digits => rounded(digitsOf(-1).x.acos(), EXACT);

/** log₁₀ |x| */
function size(x: BigNumber): number {
  return x.isZero() ? -Infinity : x.e + (Math.log10(x.d[0]) % 1);
}

/** Errors add up. */
function both(a: number, b: number): number {
  return a === EXACT || b === EXACT
    ? Math.max(a, b)
    : Math.max(a, b) + Math.log10(1 + 10 ** -Math.abs(a - b));
}

function rounded(x: BigNumber, noise: number, isCoarse?: boolean): Digits {
  if (!x.isFinite() || Math.abs(x.e) > 1e13) throw new Unsure();
  return { x, noise: both(noise, size(x) + 1 - PRECISION), isCoarse };
}

const areExact = (a: Digits, b = a): boolean => a.noise === EXACT && b.noise === EXACT;
const isZero = (a: Digits): boolean => areExact(a) && a.x.isZero();

/** Whether it can't be told from 0. */
export const isNothing = ({ x, noise }: Digits): boolean => size(x) <= noise + 1;

/** Whether the error of `a` leaves fewer than nine digits, and fewer than nine decimals, of a number such as `like`. */
export const hasLostDigits = (a: Digits, like = a): boolean => a.noise > Math.max(-9, like.x.e - 9);

export function sign(a: Digits): number {
  if (!isNothing(a)) return a.x.s;
  if (a.isCoarse && !areExact(a)) throw new Unsure();
  return 0;
}

export const negated = (a: Digits): Digits => ({ ...a, x: a.x.neg() });

export function plus(a: Digits, b: Digits): Digits {
  if (isZero(a) || isZero(b)) return isZero(a) ? b : a;
  const x = a.x.plus(b.x);
  const span = Math.max(a.x.e, b.x.e) - Math.min(a.x.e - a.x.sd(), b.x.e - b.x.sd());
  if (areExact(a, b) && span < PRECISION) return { x, noise: EXACT };
  return rounded(x, both(a.noise, b.noise), a.isCoarse || b.isCoarse || Math.abs(a.x.e - b.x.e) > FAR);
}

export function times(a: Digits, b: Digits): Digits {
  // Most slopes are 0.
  if (isZero(a) || isZero(b)) return digitsOf(0);
  const x = a.x.times(b.x);
  if (areExact(a, b) && a.x.sd() + b.x.sd() <= PRECISION && Math.abs(x.e) < 1e13) return { x, noise: EXACT };
  const noise = both(a.noise + both(size(b.x), b.noise), b.noise + size(a.x));
  return rounded(x, noise, a.isCoarse || b.isCoarse);
}

export function over(a: Digits, b: Digits): Digits {
  if (sign(b) === 0) throw new Undefined("it divides by 0");
  if (isZero(a)) return a;
  const x = a.x.div(b.x);
  if (areExact(a, b) && x.sd() + b.x.sd() <= PRECISION && x.times(b.x).eq(a.x)) return { x, noise: EXACT };
  return rounded(x, both(a.noise, b.noise + size(x)) - size(b.x), a.isCoarse || b.isCoarse);
}

/** In whole numbers of 10⁻⁶⁰. */
const [ONE, LN10] = [10n ** 60n, 2302585092994045684017991454684364207601101488628772976033328n];

/** eˣ = 10ᵏ · (e^(r/64))⁶⁴, where r = x − k ln 10. BigNumber's own exp would be half of a derivation's time. */
function expOf(x: BigNumber): BigNumber {
  const whole = BigInt(x.toFixed(60).replace(".", ""));
  const [k, r] = [whole / LN10, (whole % LN10) / 64n];
  let y = 0n;
  for (let [term, n] = [ONE, 1n]; term !== 0n; term = (term * r) / (ONE * n++)) y += term;
  for (let squarings = 0; squarings < 6; squarings++) y = (y * y) / ONE;
  return new (Big())(`${y}e${k - 60n}`).toSignificantDigits(PRECISION);
}

/** Each step of Halley's method triples the digits of a guess. */
function logOf(x: BigNumber): BigNumber {
  const step = (y: BigNumber, power = expOf(y)): BigNumber =>
    y.plus(x.minus(power).times(2).div(x.plus(power)));
  const [leading, exponent] = x.toExponential(16).split("e").map(Number);
  const closer = step(digitsOf(Math.log(leading) + exponent * Math.LN10).x);
  return Math.abs(exponent) < 20 ? closer : step(step(closer));
}

export function exp(a: Digits): Digits {
  if (isZero(a)) return digitsOf(1);
  if (a.noise > -1 || size(a.x) > 12) throw new Unsure();
  const x = expOf(a.x);
  return rounded(x, a.noise + size(x), a.isCoarse || size(a.x) < -FAR);
}

export function log(a: Digits): Digits {
  if (sign(a) <= 0) throw new Undefined(`it takes the logarithm of ${sign(a) ? "a negative number" : 0}`);
  if (areExact(a) && a.x.eq(1)) return digitsOf(0);
  if (Math.abs(a.x.e) > 1e11) throw new Unsure();
  return rounded(logOf(a.x), both(a.noise - size(a.x), 1.5 - PRECISION), a.isCoarse);
}

export function sqrt(a: Digits): Digits {
  if (sign(a) < 0) throw new Undefined("it takes the root of a negative number");
  if (sign(a) === 0) return digitsOf(0);
  const x = a.x.sqrt();
  return areExact(a) && 2 * x.sd() <= PRECISION && x.times(x).eq(a.x)
    ? { x, noise: EXACT }
    : rounded(x, a.noise - size(x), a.isCoarse);
}

/** The sine or the cosine. Near a root their digits are those of a number of size 1. */
export function wave(name: "sin" | "cos", a: Digits): Digits {
  if (size(a.x) > 9) throw new Unsure();
  return rounded(
    a.x[name](),
    both(a.noise, Math.max(0, size(a.x)) + 2 - PRECISION),
    a.isCoarse || size(a.x) < -2,
  );
}

/** Undefined unless it is a whole number of a modest size. */
export function wholeNumber(a: Digits): number | undefined {
  if (small().includes(a)) return small().indexOf(a);
  if (size(a.x) > 9) return undefined;
  const nearest = a.x.round();
  const isWhole = areExact(a)
    ? a.x.isInteger()
    : !a.isCoarse && isNothing({ x: a.x.minus(nearest), noise: a.noise });
  return isWhole ? nearest.toNumber() : undefined;
}

/** Each in four digits, or as many more as it takes for two that differ to look different. */
export function toTexts(...all: Digits[]): string[] {
  for (let count = 4; ; count++) {
    const texts = all.map((a) => (isNothing(a) ? "0" : a.x.toSignificantDigits(count).toString()));
    if (new Set(texts).size === all.length || count === PRECISION) return texts;
  }
}
