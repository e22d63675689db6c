// A vector times a matrix. Eight columns at a time keeps four running results in registers.
// The last eight may overlap those before, which is quicker than finishing a pair at a time.
import { at, first, getPair, getTwice, plusProduct, set, setPair } from "./memory";

/** out[j] = Σᵢ v[i · stride] · matrix[i][j] */
export function timesMatrix(out: usize, v: usize, stride: i32, matrix: usize, rows: i32, columns: i32): void {
  const zero = f64x2.splat(0);
  for (let next = 0; columns >= 8 && next < columns; next += 8) {
    const j = min(next, columns - 8);
    let a = zero,
      b = zero,
      c = zero,
      d = zero;
    for (let i = 0, row = at(matrix, j); i < rows; i++, row = at(row, columns)) {
      const weight = getTwice(v, i * stride);
      a = plusProduct(a, weight, v128.load(row));
      b = plusProduct(b, weight, v128.load(row, 16));
      c = plusProduct(c, weight, v128.load(row, 32));
      d = plusProduct(d, weight, v128.load(row, 48));
    }
    setFourPairs(at(out, j), a, b, c, d);
  }
  for (let j = 0; columns < 8 && j < columns; j += 2) {
    let a = zero;
    for (let i = 0; i < rows; i++)
      a = plusProduct(a, getTwice(v, i * stride), getPair(matrix, i * columns + j));
    setWithin(out, j, columns, a);
  }
}

/** out[j] = maxᵢ v[i] + matrix[i][j]: the same product, in Viterbi's semiring. */
export function maxPlusMatrix(out: usize, v: usize, matrix: usize, size: i32): void {
  const none = f64x2.splat(-Infinity);
  for (let next = 0; size >= 8 && next < size; next += 8) {
    const j = min(next, size - 8);
    let a = none,
      b = none,
      c = none,
      d = none;
    for (let i = 0, row = at(matrix, j); i < size; i++, row = at(row, size)) {
      const weight = getTwice(v, i);
      a = f64x2.pmax(a, f64x2.add(weight, v128.load(row)));
      b = f64x2.pmax(b, f64x2.add(weight, v128.load(row, 16)));
      c = f64x2.pmax(c, f64x2.add(weight, v128.load(row, 32)));
      d = f64x2.pmax(d, f64x2.add(weight, v128.load(row, 48)));
    }
    setFourPairs(at(out, j), a, b, c, d);
  }
  for (let j = 0; size < 8 && j < size; j += 2) {
    let a = none;
    for (let i = 0; i < size; i++)
      a = f64x2.pmax(a, f64x2.add(getTwice(v, i), getPair(matrix, i * size + j)));
    setWithin(out, j, size, a);
  }
}

export function setFourPairs(out: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(out, a);
  v128.store(out, b, 16);
  v128.store(out, c, 32);
  v128.store(out, d, 48);
}

/** The last pair of an odd row has read one float too far. That half is dropped. */
export function setWithin(out: usize, j: i32, n: i32, pair: v128): void {
  if (j + 1 < n) setPair(out, j, pair);
  else set(out, j, first(pair));
}
