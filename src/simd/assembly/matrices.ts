// A vector times a matrix, a strip of columns at a time, so that the running results stay in registers.
// The last strip may overlap those before, which is quicker than finishing a pair at a time.
import { at, getPair, getTwice, plusProduct, setFourPairs, setWithin } from "./memory";

/** out[j] = Σᵢ v[i · stride] · matrix[i][j] */
export function timesMatrix(out: usize, v: usize, stride: i32, matrix: usize, rows: i32, columns: i32): void {
  if (columns < 8) inline.always(narrowProduct(out, v, stride, matrix, rows, columns));
  else timesWideMatrix(out, v, stride, matrix, rows, columns);
}

/** out[j] = maxᵢ v[i] + matrix[i][j]: the same product, in Viterbi's semiring, for 8 columns or more. */
export function maxPlusMatrix(out: usize, v: usize, matrix: usize, size: i32): void {
  inline.always(wideProduct(out, v, 1, matrix, size, size, true));
}

function narrowProduct(out: usize, v: usize, stride: i32, matrix: usize, rows: i32, columns: i32): void {
  for (let j = 0; j < columns; j += 2) {
    let total = f64x2.splat(0);
    for (let i = 0; i < rows; i++)
      total = plusProduct(total, getTwice(v, i * stride), getPair(matrix, i * columns + j));
    setWithin(out, j, columns, total);
  }
}

function timesWideMatrix(out: usize, v: usize, stride: i32, matrix: usize, rows: i32, columns: i32): void {
  inline.always(wideProduct(out, v, stride, matrix, rows, columns, false));
}

// The functions below are inlined with constant flags, so no flag is tested when they run.

function join(total: v128, weight: v128, entry: v128, isMax: bool): v128 {
  return isMax ? f64x2.pmax(total, f64x2.add(weight, entry)) : plusProduct(total, weight, entry);
}

function wideProduct(
  out: usize,
  v: usize,
  stride: i32,
  matrix: usize,
  rows: i32,
  columns: i32,
  isMax: bool,
): void {
  for (let next = 0; next < columns;) {
    const width = inline.always(stripWidth(next, columns));
    const j = min(next, columns - width);
    const into = at(out, j);
    const row = at(matrix, j);
    if (width === 12) inline.always(strip(into, v, stride, row, rows, columns, isMax, 12));
    else if (width === 10) inline.always(strip(into, v, stride, row, rows, columns, isMax, 10));
    else inline.always(strip(into, v, stride, row, rows, columns, isMax, 8));
    next += width;
  }
}

/** Twelve columns are the most that the registers hold. Eight or ten are taken where that wastes less. */
export function stripWidth(next: i32, columns: i32): i32 {
  const left = columns - next;
  // Up to 20 columns are shared out so that the last strip has 8 at least.
  const wanted = left > 12 ? left - 8 : left;
  return min(wanted <= 8 ? 8 : wanted <= 10 ? 10 : 12, columns & ~1);
}

function strip(
  out: usize,
  v: usize,
  stride: i32,
  row: usize,
  rows: i32,
  columns: i32,
  isMax: bool,
  width: i32,
): void {
  const none = f64x2.splat(isMax ? -Infinity : 0);
  // prettier-ignore
  let a = none, b = none, c = none, d = none, e = none, f = none;
  for (let i = 0; i < rows; i++, row = at(row, columns), v = at(v, stride)) {
    const weight = getTwice(v, 0);
    a = inline.always(join(a, weight, v128.load(row), isMax));
    b = inline.always(join(b, weight, v128.load(row, 16), isMax));
    c = inline.always(join(c, weight, v128.load(row, 32), isMax));
    d = inline.always(join(d, weight, v128.load(row, 48), isMax));
    if (width > 8) e = inline.always(join(e, weight, v128.load(row, 64), isMax));
    if (width > 10) f = inline.always(join(f, weight, v128.load(row, 80), isMax));
  }
  setFourPairs(out, a, b, c, d);
  if (width > 8) v128.store(out, e, 64);
  if (width > 10) v128.store(out, f, 80);
}
