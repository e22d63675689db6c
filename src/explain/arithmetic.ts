// A derivation runs the reference trellis on exact fractions where it can, and on logarithms otherwise.
import type { Fraction } from "mathjs";
import { logSemiring, maxSemiring, type MaxSemiring, type Semiring } from "../trellis";
import { exact, toFloat, fractionLog } from "./math";
import { decimal, DIGITS, equalsFraction, fraction, fromLog, halfUp, tex } from "./tex";

export interface Notation<W> {
  /** As a term of a formula. */
  write(weight: W): string;
  /** As the end of an equation, starting with = or ≈. */
  equals(weight: W): string;
}

export interface Arithmetic<W> {
  /** ⊕ adds. */
  readonly total: Semiring<W>;
  /** ⊕ keeps the largest. */
  readonly best: MaxSemiring<W>;
  of(probability: number): W;
  divide(a: W, b: W): W;
  float(weight: W): number;
  log(weight: W): number;
  exact(weight: W): string | undefined;
  /** One notation for results that are read together: fractions if all of them are short, or else decimals. */
  notation(results: readonly W[]): Notation<W>;
}

export function fractions(): Arithmetic<Fraction> {
  const total: Semiring<Fraction> = {
    one: exact(1),
    times: (a, b) => a.mul(b),
    sum: (terms) => terms.reduce((a, b) => a.add(b), exact(0)),
  };
  const best: MaxSemiring<Fraction> = {
    ...total,
    sum: (terms) => terms.reduce((a, b) => (b.compare(a) > 0 ? b : a)),
    compare: (a, b) => a.compare(b),
  };
  return {
    total,
    best,
    of: exact,
    divide: (a, b) => a.div(b),
    float: toFloat,
    log: fractionLog,
    exact: (w) => w.toFraction(),
    notation: (results) => (results.every(isHandy) ? inFractions : inDecimals),
  };
}

/** A reader can check 109/250 by hand, and compare it with another. 35497/2000000 says less than 0.01775. */
function isHandy({ d }: Fraction): boolean {
  return d <= 1000n;
}

function isRounded(weight: Fraction): boolean {
  return !exact(Number(toFloat(weight).toPrecision(DIGITS))).equals(weight);
}

const inDecimals: Notation<Fraction> = {
  write(weight) {
    const float = toFloat(weight);
    return float > 1e-300 ? decimal(isRounded(weight) ? halfUp(float) : float) : fromLog(fractionLog(weight));
  },
  equals: (weight) => `${isRounded(weight) ? tex`\approx` : "="} ${inDecimals.write(weight)}`,
};

const inFractions: Notation<Fraction> = {
  write: (weight) => (isHandy(weight) ? fraction(weight) : inDecimals.write(weight)),
  equals: equalsFraction,
};

export const logarithms: Arithmetic<number> = {
  total: logSemiring,
  best: maxSemiring,
  of: Math.log,
  divide: (a, b) => a - b,
  float: Math.exp,
  log: (weight) => weight,
  exact: () => undefined,
  notation: () => ({
    write: fromLog,
    equals: (weight) => (weight === -Infinity ? "= 0" : tex`\approx ${fromLog(weight)}`),
  }),
};

/** Fractions grow with every step, so only a small trellis gets them. */
export function suitsFractions(length: number, size: number): boolean {
  return length <= 24 && length * size * size <= 600;
}
