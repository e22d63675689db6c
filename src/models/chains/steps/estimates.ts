// A probability p that was estimated from n draws has the standard error √(p (1 − p) / n).
// Its logit has 1 / √(n p (1 − p)), and the interval is made there.
import { sum } from "../../../numerics/arrays";
import { LOGIT, withInterval, withoutError, type Estimate } from "../../../fitting/estimates";
import type { ChainArrays } from "./chain";

export interface Counted {
  readonly counts: ChainArrays;
  readonly probabilities: ChainArrays;
  /** 1 for a step that the rules allow, and 0 for the others. */
  readonly possible: ChainArrays;
  readonly pseudocount: number;
}

/** What the rules fix at 0 or 1 is left out, since it was not estimated. */
export function chainEstimates(states: readonly string[], counted: Counted): Estimate[] {
  const { counts, probabilities, possible, pseudocount } = counted;
  function rowEstimates(prefix: string, pick: (arrays: ChainArrays) => number[]): Estimate[] {
    const [seen, choices] = [sum(pick(counts)), sum(pick(possible))];
    const n = seen + pseudocount * choices;
    return pick(probabilities).flatMap((p, j) => {
      if (choices === 1 || pick(possible)[j] === 0) return [];
      const quantity = { name: `${prefix} ${states[j]}`, value: p, scale: LOGIT };
      return seen === 0 ? withoutError(quantity) : withInterval(quantity, 1 / Math.sqrt(n * p * (1 - p)));
    });
  }
  return [
    ...rowEstimates("initial", ({ initial }) => initial),
    ...states.flatMap((from, i) => rowEstimates(`${from} →`, ({ matrix }) => matrix[i])),
  ];
}
