import { fail } from "../../../checks/errors";
import { sum } from "../../../numerics/arrays";
import { chiSquareTail } from "../../../numerics/special";
import { readPaths, statesIn, type ChainData } from "./counts";

/** A likelihood-ratio test of one step of memory against two. */
export interface MarkovPropertyTest {
  /** G: twice the gain in log-likelihood from remembering two steps instead of one. */
  readonly statistic: number;
  readonly degreesOfFreedom: number;
  /** A small value is evidence that one step of memory is not enough. */
  readonly pValue: number;
  readonly warnings: readonly string[];
}

type Counts = Map<string, number>;

/** The steps through one state: how often each state came before it, after it, and each pair of those. */
interface ContingencyTable {
  readonly before: Counts;
  readonly after: Counts;
  readonly both: Counts;
}

/** Tests whether, given the present state, the next is independent of the one before (a likelihood-ratio test). */
export function testMarkovProperty(sequences: ChainData<string>): MarkovPropertyTest {
  const { paths, weights, warnings } = readPaths(sequences);
  const through = new Map(
    statesIn(paths).map((state): [string, ContingencyTable] => [
      state,
      { before: new Map(), after: new Map(), both: new Map() },
    ]),
  );
  for (const [n, sequence] of paths.entries()) {
    for (let t = 2; t < sequence.length; t++) {
      const [before, now, after] = sequence.slice(t - 2, t + 1);
      if (before === null || now === null || after === null) continue;
      const passages = through.get(now) as ContingencyTable;
      add(passages.before, before, weights[n]);
      add(passages.after, after, weights[n]);
      add(passages.both, JSON.stringify([before, after]), weights[n]);
    }
  }
  const tables = [...through.values()].filter(({ both }) => both.size > 0);
  if (tables.length === 0) fail("the test needs three states in a row, and the data has none");
  // G = 2 Σ n log(n / expected), with expected = before · after / total. Expanded, it is four sums of n log n.
  const statistic =
    2 *
    sum(
      tables.map(
        ({ before, after, both }) =>
          nLogN(both.values()) - nLogN(before.values()) - nLogN(after.values()) + nLogN([totalCount(both)]),
      ),
    );
  const degreesOfFreedom = sum(tables.map(({ before, after }) => (before.size - 1) * (after.size - 1)));
  const isThin = tables.some(
    ({ before, after, both }) =>
      Math.min(...before.values()) * Math.min(...after.values()) < 5 * totalCount(both),
  );
  if (isThin)
    warnings.push("Some runs of three states are expected fewer than 5 times, so the p-value is rough.");
  return {
    statistic: Math.max(0, statistic),
    degreesOfFreedom,
    pValue: chiSquareTail(statistic, degreesOfFreedom),
    warnings,
  };
}

function add(counts: Counts, key: string, weight: number): void {
  counts.set(key, (counts.get(key) ?? 0) + weight);
}

const totalCount = (counts: Counts): number => sum([...counts.values()]);
const nLogN = (counts: Iterable<number>): number => sum([...counts].map((n) => n * Math.log(n)));
