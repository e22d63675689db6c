// A dual number a + b ε, with ε² = 0, carries its own derivative: f(a + ε) = f(a) + f′(a) ε.
// For a second derivative, a and b are dual numbers too, with an ε of a lower level.
import * as digits from "./digits";
import { digitsOf, Undefined, type Digits } from "./digits";

export type Num = Digits | Dual;

interface Dual {
  readonly level: number;
  readonly value: Num;
  readonly slope: Num;
}

const levelOf = (a: Num): number => ("level" in a ? a.level : 0);

/** The value and the slope by the ε of this level. */
export function split(a: Num, level: number): [value: Num, slope: Num] {
  return "level" in a && a.level === level ? [a.value, a.slope] : [a, digitsOf(0)];
}

/** Without any slope. */
export const bare = (a: Num): Digits => ("level" in a ? bare(a.value) : a);

/** `rule` gives the slope of the result y from a, a′, b and b′. */
function binary(
  f: (a: Digits, b: Digits) => Digits,
  rule: (a: Num, da: Num, b: Num, db: Num, y: Num) => Num,
): (a: Num, b: Num) => Num {
  return function apply(first, second): Num {
    const level = Math.max(levelOf(first), levelOf(second));
    if (level === 0) return f(first as Digits, second as Digits);
    const [[a, da], [b, db]] = [split(first, level), split(second, level)];
    const value = apply(a, b);
    return { level, value, slope: rule(a, da, b, db, value) };
  };
}

/** `rule` gives the slope of the result y from a and a′. */
function unary(f: (a: Digits) => Digits, rule: (a: Num, da: Num, y: Num) => Num): (a: Num) => Num {
  return function apply(a): Num {
    if (!("level" in a)) return f(a);
    const value = apply(a.value);
    return { level: a.level, value, slope: rule(a.value, a.slope, value) };
  };
}

type Unary = (a: Num) => Num;
type Binary = (a: Num, b: Num) => Num;

export const negated: Unary = unary(digits.negated, (_, da) => negated(da));
export const plus: Binary = binary(digits.plus, (_a, da, _b, db) => plus(da, db));
export const minus: Binary = (a, b) => plus(a, negated(b));
export const times: Binary = binary(digits.times, (a, da, b, db) => plus(times(da, b), times(a, db)));
export const over: Binary = binary(digits.over, (_a, da, b, db, y) => over(minus(da, times(y, db)), b));
export const exp: Unary = unary(digits.exp, (_, da, y) => times(da, y));
export const log: Unary = unary(digits.log, (a, da) => over(da, a));
export const sqrt: Unary = unary(digits.sqrt, (_, da, y) => over(da, plus(y, y)));
export const sin: Unary = unary(
  (a) => digits.wave("sin", a),
  (a, da) => times(da, cos(a)),
);
export const cos: Unary = unary(
  (a) => digits.wave("cos", a),
  (a, da) => negated(times(da, sin(a))),
);

/** A whole power is a product, so its base may be negative. */
export function power(base: Num, exponent: Num): Num {
  const n = "level" in exponent ? undefined : digits.wholeNumber(exponent);
  if (n !== undefined) return n < 0 ? over(digitsOf(1), wholePower(base, -n)) : wholePower(base, n);
  const sign = digits.sign(bare(base));
  if (sign > 0) return exp(times(exponent, log(base)));
  // With a slope, the power must be high enough for the result to be level at 0.
  if (sign === 0 && digits.sign(bare(minus(exponent, digitsOf(levelOf(base))))) > 0) return digitsOf(0);
  throw new Undefined(`it takes such a power of ${sign ? "a negative number" : 0}`);
}

function wholePower(base: Num, n: number): Num {
  if (n <= 1) return n === 0 ? digitsOf(1) : base;
  const half = wholePower(base, Math.floor(n / 2));
  return n % 2 === 0 ? times(half, half) : times(base, times(half, half));
}

export function factorial(a: Num): Num {
  const n = "level" in a ? undefined : digits.wholeNumber(a);
  if (n === undefined || n < 0) throw new Undefined("only a whole number has a factorial");
  if (n > 1000) throw new digits.Unsure();
  return Array.from({ length: n }, (_, k): Num => digitsOf(k + 1)).reduce(times, digitsOf(1));
}

/** The sign of a − b. At a tie it is the sign just beyond it, where the slopes decide, and `atTie` is told. */
export function compare(a: Num, b: Num, atTie: () => void): number {
  function sign(gap: Num): number {
    if (!("level" in gap)) return digits.sign(gap);
    return sign(gap.value) || (atTie(), sign(gap.slope));
  }
  return a === b ? 0 : sign(minus(a, b));
}
