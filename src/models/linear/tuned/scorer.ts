// From a tagger's observations to their scores.
import { checkList } from "../../../checks/arguments";
import { TemplatedFeatures, type Reader } from "../features/templated";
import { max } from "../../../numerics/arrays";
import { once } from "../../../numerics/once";
import { writeScores, type Linear } from "../linear";
import { encodeSequence } from "../taggers";

/** Gives a function that writes base + Σ value · weight for the positions `from` to `to`, row by row. */
type Scorer = (observations: ArrayLike<unknown>) => (out: Float64Array, from: number, to: number) => void;

/**
 * What one column's numbers add to the scores around them. Number n has the entries starts[n] … starts[n+1],
 * and each adds its weight to the cell that lies `shift` after the first cell of the token's own row.
 * Those for earlier rows come first.
 */
interface Stamps {
  readonly starts: Int32Array;
  readonly shifts: Int32Array;
  readonly weights: Float64Array;
  /** The furthest that any template looks into this column. */
  readonly reach: number;
}

export function nodeScorer(linear: Linear, base: readonly number[]): Scorer {
  const { dictionary } = linear;
  if (dictionary instanceof TemplatedFeatures) return templateScorer(linear, dictionary, base);
  return (observations) => {
    const rows = encodeSequence(linear, observations);
    return (out, from, to) => writeScores(linear, rows, base, out, from, to);
  };
}

/**
 * Tagging mostly waits for memory. So all the weights that one word brings, at any offset, are laid side by
 * side and fetched together. The sums are those of `writeScores`.
 */
function templateScorer(linear: Linear, dictionary: TemplatedFeatures, base: readonly number[]): Scorer {
  const stamps = once(() => dictionary.readersByColumn().map((readers) => layStamps(linear, readers)));
  return (observations) => {
    checkList("observations", observations);
    const columns = dictionary.read(observations, false);
    return (out, from, to) => {
      repeat(base, out, to - from);
      stamps().forEach((each, c) => addStamps(each, columns[c], base.length, out, from, to));
    };
  };
}

function layStamps({ states, firsts, owners, weights }: Linear, readers: readonly Reader[]): Stamps {
  const starts = new Int32Array(1 + max([0, ...readers.map(({ features }) => features.length)]));
  const inOrder = readers.toSorted((a, b) => b.at - a.at);
  const [shifts, values]: number[][] = [[], []];
  for (let n = 0; n + 1 < starts.length; n++) {
    for (const { at, features } of inOrder) {
      const f = features[n] ?? -1;
      for (let w = firsts[f]; f >= 0 && w < firsts[f + 1]; w++) {
        shifts.push(owners[w] - at * states.length);
        values.push(weights[w]);
      }
    }
    starts[n + 1] = shifts.length;
  }
  const reach = max([0, ...readers.map(({ at }) => Math.abs(at))]);
  return { starts, shifts: new Int32Array(shifts), weights: new Float64Array(values), reach };
}

function repeat(row: readonly number[], out: Float64Array, times: number): void {
  for (let t = 0, k = 0; t < times; t++) for (let j = 0; j < row.length; j++) out[k++] = row[j];
}

function addStamps(
  { starts, shifts, weights, reach }: Stamps,
  numbers: readonly number[],
  size: number,
  out: Float64Array,
  from: number,
  to: number,
): void {
  const cells = (to - from) * size;
  for (let t = Math.max(0, from - reach); t < Math.min(numbers.length, to + reach); t++) {
    const n = numbers[t];
    if (n < 0 || n + 1 >= starts.length) continue;
    const row = (t - from) * size;
    let k = starts[n];
    let end = starts[n + 1];
    // Near either end, some entries fall outside the table.
    while (k < end && row + shifts[k] < 0) k++;
    while (k < end && row + shifts[end - 1] >= cells) end--;
    // Four at a time, and `| 0` spares the engine a check for overflow.
    for (; k + 3 < end; k += 4) {
      out[(row + shifts[k]) | 0] += weights[k];
      out[(row + shifts[k + 1]) | 0] += weights[k + 1];
      out[(row + shifts[k + 2]) | 0] += weights[k + 2];
      out[(row + shifts[k + 3]) | 0] += weights[k + 3];
    }
    for (; k < end; k++) out[row + shifts[k]] += weights[k];
  }
}
