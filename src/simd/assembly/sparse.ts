// From weights to scores, and from errors back to a gradient. models/linear/entries.ts describes the two
// kinds of entry. `table` has a row for each position from `from` to `to`. If `values` is 0, all are 1.
import { exponentiate } from "./exp";
import { at, get, getInteger, getPair, getTwice, plusProduct, set, setFourPairs, setWithin } from "./memory";
import { addScaled, scale, subtractLargest } from "./vectors";

/** table[t] = Σ value · (the row of weights at `place`), over position t's entries. */
export function gatherRows(
  table: usize,
  size: i32,
  from: i32,
  to: i32,
  starts: usize,
  places: usize,
  values: usize,
  weights: usize,
): void {
  const zero = f64x2.splat(0),
    one = f64x2.splat(1);
  for (let t = from, out = table; t < to; t++, out = at(out, size)) {
    const start = getInteger(starts, t),
      end = getInteger(starts, t + 1);
    for (let next = 0; size >= 8 && next < size; next += 8) {
      const j = min(next, size - 8);
      let a = zero,
        b = zero,
        c = zero,
        d = zero;
      for (let k = start; k < end; k++) {
        const value = values ? getTwice(values, k) : one;
        const row = at(weights, getInteger(places, k) + j);
        a = plusProduct(a, value, v128.load(row));
        b = plusProduct(b, value, v128.load(row, 16));
        c = plusProduct(c, value, v128.load(row, 32));
        d = plusProduct(d, value, v128.load(row, 48));
      }
      setFourPairs(at(out, j), a, b, c, d);
    }
    for (let j = 0; size < 8 && j < size; j += 2) {
      let a = zero;
      for (let k = start; k < end; k++)
        a = plusProduct(a, values ? getTwice(values, k) : one, getPair(weights, getInteger(places, k) + j));
      setWithin(out, j, size, a);
    }
  }
}

/** The reverse: (the row of the gradient at `place`) += value · table[t]. */
export function scatterRows(
  table: usize,
  size: i32,
  from: i32,
  to: i32,
  starts: usize,
  places: usize,
  values: usize,
  gradient: usize,
): void {
  for (let t = from, errors = table; t < to; t++, errors = at(errors, size)) {
    for (let k = getInteger(starts, t), end = getInteger(starts, t + 1); k < end; k++) {
      const row = at(gradient, getInteger(places, k));
      inline.always(addScaled(row, row, values ? get(values, k) : 1.0, errors, size));
    }
  }
}

/** table[cell] += value · weights[place]. Cells count from position 0, and the table starts at `firstCell`. */
export function gatherCells(
  table: usize,
  firstCell: i32,
  start: i32,
  end: i32,
  cells: usize,
  places: usize,
  values: usize,
  weights: usize,
): void {
  for (let k = start; k < end; k++) {
    const cell = getInteger(cells, k) - firstCell;
    set(
      table,
      cell,
      get(table, cell) + (values ? get(values, k) : 1.0) * get(weights, getInteger(places, k)),
    );
  }
}

/** The reverse: gradient[place] += value · table[cell]. */
export function scatterCells(
  table: usize,
  firstCell: i32,
  start: i32,
  end: i32,
  cells: usize,
  places: usize,
  values: usize,
  gradient: usize,
): void {
  for (let k = start; k < end; k++) {
    const place = getInteger(places, k);
    set(
      gradient,
      place,
      get(gradient, place) + (values ? get(values, k) : 1.0) * get(table, getInteger(cells, k) - firstCell),
    );
  }
}

/** Turns each row of scores into softmax(row) − onehot(gold), and returns −Σ log softmax(row)[gold]. */
export function softmaxErrors(table: usize, length: i32, size: i32, gold: usize): f64 {
  let loss = 0.0;
  for (let t = 0, row = table; t < length; t++, row = at(row, size)) {
    const state = getInteger(gold, t);
    subtractLargest(row, size);
    const score = get(row, state);
    exponentiate(row, size);
    let others = 0.0;
    for (let j = 0; j < size; j++) if (j !== state) others += get(row, j);
    const total = others + get(row, state);
    // Summing the others apart keeps a tiny error, which 1 − p would round away.
    loss += score === 0 ? Math.log1p(others) : Math.log(total) - score;
    set(row, state, -others);
    scale(row, 1 / total, size);
  }
  return loss;
}
