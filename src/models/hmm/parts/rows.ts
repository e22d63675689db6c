// A row of probabilities as a parameter: the start, a row of transitions, or a state's symbols.
import { SHARES } from "../../../fitting/parameters";
import { sum } from "../../../numerics/arrays";
import type { Derivatives, Named } from "./part";

/** With thousands of states the labels are most of the work, so they wait until they are read. */
export function namedRow(key: string | null, values: number[], label: (j: number) => string): Named {
  return {
    name: "probabilities",
    key,
    domain: SHARES,
    values,
    get labels() {
      return values.map((_, j) => label(j));
    },
  };
}

/** By log pⱼ: the count of j, less the count that p expects. */
export function rowDerivatives(
  row: readonly number[],
  seen: ArrayLike<number>,
  pseudocount: number,
): Derivatives {
  const counts = row.map((p, j) => (p > 0 ? seen[j] + pseudocount : 0));
  const total = sum(counts);
  return {
    gradient: row.map((p, j) => counts[j] - total * p),
    information: () => row.map((p, i) => row.map((q, j) => total * p * (Number(i === j) - q))),
  };
}
