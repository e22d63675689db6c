// The share of sequences in each state, against the time since their first visit.
import { normalise, timesMatrix, zeros } from "../../../numerics/arrays";
import { exponential, transitionRow, type Matrix } from "./exponential";

/** One sequence's states, each with the time since its first visit. */
export type Course = readonly { state: number; time: number; weight: number }[];

/** A sequence leaves `from`: for another state, or for null when its record ends. */
interface Exit {
  readonly time: number;
  readonly from: number;
  readonly to: number | null;
  readonly weight: number;
}

/** The shares at the first visits, times P(t). */
export function expectedShares(
  courses: readonly Course[],
  rates: Matrix,
  times: readonly number[],
): number[][] {
  const first = normalise(firstCounts(courses, rates.length));
  const parts = exponential(rates, times[times.length - 1]);
  return times.map((time) => {
    const rows = first.map((_, i) => transitionRow(parts, i, time));
    return timesMatrix(first, rows);
  });
}

/**
 * Aalen and Johansen's estimate: when one of the n who are being followed in a state leaves it, 1/n of that state's
 * share goes along. Until a record ends, that is the plain share. After, the dead don't outweigh those lost from view.
 */
export function observedShares(
  courses: readonly Course[],
  isExact: readonly boolean[],
  times: readonly number[],
): number[][] {
  const followed = firstCounts(courses, isExact.length);
  const shares = normalise(followed);
  // Latest first. At the same time, a jump comes before the end of a record.
  const pending = courses
    .flatMap((course) => exits(course, isExact))
    .sort((a, b) => b.time - a.time || Number(b.to === null) - Number(a.to === null));
  return times.map((time) => {
    while (pending.length > 0 && pending[pending.length - 1].time <= time) {
      const { from, to, weight } = pending.pop() as Exit;
      // Rounding can leave a little less than the last one's weight.
      const moved = (shares[from] * weight) / Math.max(weight, followed[from]);
      followed[from] -= weight;
      if (to === null) continue;
      shares[from] -= moved;
      shares[to] += moved;
      followed[to] += weight;
    }
    return [...shares];
  });
}

/** A change is put halfway between the visits on either side of it, unless its time is exact. */
function exits(course: Course, isExact: readonly boolean[]): Exit[] {
  return course.flatMap(({ state, time, weight }, t): Exit[] => {
    const next = course[t + 1];
    if (!next) return [{ time, from: state, to: null, weight }];
    if (next.state === state) return [];
    return [
      { time: isExact[next.state] ? next.time : (time + next.time) / 2, from: state, to: next.state, weight },
    ];
  });
}

function firstCounts(courses: readonly Course[], size: number): number[] {
  const counts = zeros(size);
  for (const [{ state, weight }] of courses) counts[state] += weight;
  return counts;
}
