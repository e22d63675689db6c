// Position t has the features ids[starts[t] … starts[t+1]), each worth values[k], or 1 if `values` is 0.
// Feature f has the weights firsts[f] … firsts[f+1], and weight w belongs to the state states[w].
import { exponentiate } from "./exp";
import { at, get, getInteger, set } from "./memory";
import { addScaled, scale, subtractLargest } from "./vectors";

/** table[t][j] = Σ value · weight(feature, j), over the features at each position from `from` to `to`. */
export function gather(
  table: usize,
  size: i32,
  from: i32,
  to: i32,
  starts: usize,
  ids: usize,
  values: usize,
  firsts: usize,
  states: usize,
  weights: usize,
): void {
  memory.fill(table, 0, ((to - from) * size) << 3);
  for (let t = from, row = table; t < to; t++, row = at(row, size)) {
    for (let k = getInteger(starts, t), last = getInteger(starts, t + 1); k < last; k++) {
      const value = values ? get(values, k) : 1.0;
      const feature = getInteger(ids, k);
      let w = getInteger(firsts, feature);
      const end = getInteger(firsts, feature + 1);
      if (end - w === size) inline.always(addScaled(row, row, value, at(weights, w), size));
      else
        for (; w < end; w++)
          set(row, getInteger(states, w), get(row, getInteger(states, w)) + value * get(weights, w));
    }
  }
}

/** The reverse: gradient(feature, j) += value · table[t][j]. */
export function scatter(
  table: usize,
  size: i32,
  from: i32,
  to: i32,
  starts: usize,
  ids: usize,
  values: usize,
  firsts: usize,
  states: usize,
  gradient: usize,
): void {
  for (let t = from, row = table; t < to; t++, row = at(row, size)) {
    for (let k = getInteger(starts, t), last = getInteger(starts, t + 1); k < last; k++) {
      const value = values ? get(values, k) : 1.0;
      const feature = getInteger(ids, k);
      let w = getInteger(firsts, feature);
      const end = getInteger(firsts, feature + 1);
      if (end - w === size) inline.always(addScaled(at(gradient, w), at(gradient, w), value, row, size));
      else for (; w < end; w++) set(gradient, w, get(gradient, w) + value * get(row, getInteger(states, w)));
    }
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
