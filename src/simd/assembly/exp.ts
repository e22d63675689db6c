import { first, get, getPair, plusProduct, set, setPair } from "./memory";

/** log 2 in two parts. The first ends in zero bits, so its product with a whole number is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
/** Adding 1.5 · 2⁵² rounds a float to a whole number, which lands in its lowest bits. */
const ROUNDER = 6755399441055744.0;

/** a + b · r */
function line(a: f64, b: f64, r: v128): v128 {
  return plusProduct(f64x2.splat(a), f64x2.splat(b), r);
}

/** eˣ = 2ᵏ · eʳ, with k = round(x / log 2), and eʳ by its series to r¹³. It is 0 below −700. */
function expOfPair(x: v128): v128 {
  const rounded = line(ROUNDER, 1 / Math.LN2, x);
  const k = f64x2.sub(rounded, f64x2.splat(ROUNDER));
  const r = plusProduct(plusProduct(x, k, f64x2.splat(-LN2_HIGH)), k, f64x2.splat(-LN2_LOW));
  const r2 = f64x2.mul(r, r);
  let series = line(1.0 / 479001600.0, 1.0 / 6227020800.0, r);
  series = plusProduct(line(1.0 / 3628800.0, 1.0 / 39916800.0, r), series, r2);
  series = plusProduct(line(1.0 / 40320.0, 1.0 / 362880.0, r), series, r2);
  series = plusProduct(line(1.0 / 720.0, 1.0 / 5040.0, r), series, r2);
  series = plusProduct(line(1.0 / 24.0, 1.0 / 120.0, r), series, r2);
  series = plusProduct(line(1.0 / 2.0, 1.0 / 6.0, r), series, r2);
  series = f64x2.add(f64x2.splat(1), plusProduct(r, series, r2));
  // Multiplying by 2ᵏ is adding k to the exponent's bits.
  const result = i64x2.add(series, i64x2.shl(rounded, 52));
  return v128.and(result, f64x2.ge(x, f64x2.splat(-700)));
}

/** x[i] = exp(x[i]), for x[i] ≤ 0. */
export function exponentiate(x: usize, n: i32): void {
  let i = 0;
  for (; i + 2 <= n; i += 2) setPair(x, i, inline.always(expOfPair(getPair(x, i))));
  if (i < n) set(x, i, first(expOfPair(f64x2.splat(get(x, i)))));
}
