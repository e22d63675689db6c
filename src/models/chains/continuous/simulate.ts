import { checkCountUpTo, checkFinite, checkList, checkOptions } from "../../../checks/arguments";
import { fail } from "../../../checks/errors";
import { stateFinder } from "../../../checks/names";
import { normalise, sum } from "../../../numerics/arrays";
import { draw, seededRandom } from "../../../numerics/random";
import type { Matrix } from "./exponential";
import { listedStates } from "./visits";

export type SimulateContinuousOptions<S extends string> = {
  /** The state at the first of the times. */
  from: S;
  /** When the state is looked at, in rising order. */
  times: ArrayLike<number>;
  /** Entering one of these is also recorded, at its very time. If it is never left, the record ends there. */
  exact?: readonly S[];
  /** The same seed gives the same draws. */
  seed: number;
};

const [MOST_JUMPS, MOST_TIMES] = [10_000_000, 10_000_000];

/** Stay for an exponential time whose rate is the row's sum. Then jump, to each state in proportion to its rate. */
export function simulateVisits<S extends string>(
  states: readonly S[],
  rates: Matrix,
  options: SimulateContinuousOptions<S>,
): { times: number[]; observations: S[] } {
  checkOptions("simulate", options, ["from", "times", "exact", "seed"]);
  const [visits, isExact] = [risingTimes(options.times), listedStates("exact", options.exact, states)];
  const [random, leaving, chances] = [seededRandom(options.seed), rates.map(sum), rates.map(normalise)];
  const stay = (i: number): number => (leaving[i] > 0 ? -Math.log(1 - random()) / leaving[i] : Infinity);
  const record = { times: [] as number[], observations: [] as S[] };
  let state = stateFinder(states)(options.from, "from");
  const note = (time: number): void => {
    record.times.push(time);
    record.observations.push(states[state]);
  };

  let [nextJump, jumps] = [visits[0] + stay(state), 0];
  for (const visit of visits) {
    for (; nextJump < visit; nextJump += stay(state)) {
      if (++jumps > MOST_JUMPS)
        fail(
          `the chain jumps over ${MOST_JUMPS.toLocaleString("en")} times before time ${visit}; simulate less time`,
        );
      state = draw(chances[state], random);
      if (!isExact[state]) continue;
      note(nextJump);
      if (leaving[state] === 0) return record;
    }
    note(visit);
  }
  return record;
}

function risingTimes(times: ArrayLike<number>): number[] {
  checkList("times", times);
  checkCountUpTo("the number of times", times.length, 0, MOST_TIMES);
  return Array.from(times, (time, t) => {
    checkFinite(`time ${t}`, time);
    if (time <= times[t - 1])
      fail(`time ${t} is ${time}, which is not after ${times[t - 1]}; times must rise`);
    return time;
  });
}
