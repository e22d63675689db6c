// exp turns a small absolute error in its argument into a relative one: a rounding of 1e-13 in
// 700.1 − 0.3 costs hundreds of units in the last place of the result. These find that rounding.

/** (a − b) − fl(a − b), exactly (Knuth's two-sum). */
function differenceError(a: number, b: number): number {
  const difference = a - b;
  const part = difference - a;
  return a - (difference - part) - (b + part);
}

/** The leading 26 bits of x. Products of such halves are exact. */
function highHalf(x: number): number {
  const scaled = (2 ** 27 + 1) * x;
  return scaled - (scaled - x);
}

/** a·b − fl(a·b), exactly (Dekker's two-product). */
function productError(a: number, b: number): number {
  const [aHigh, bHigh] = [highHalf(a), highHalf(b)];
  const [aLow, bLow] = [a - aHigh, b - bHigh];
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** (z − shift) / temperature, also where z − shift alone would overflow. */
export function shifted(z: number, shift: number, temperature: number): number {
  return Number.isFinite(z - shift) || temperature <= 1
    ? (z - shift) / temperature
    : z / temperature - shift / temperature;
}

/** exp((z − shift) / temperature), as if the exponent had been computed without rounding. */
export function expShifted(z: number, shift: number, temperature = 1): number {
  const exponent = shifted(z, shift, temperature);
  const remainder = z - shift - exponent * temperature - productError(exponent, temperature);
  const error = (differenceError(z, shift) + remainder) / temperature;
  // exp(x + ε) = exp(x) (1 + ε) for so small an ε.
  const rough = Math.exp(exponent);
  return Number.isFinite(error) ? rough + rough * error : rough;
}
