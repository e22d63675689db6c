import { zeros } from "../../numerics/arrays";
import { isMissing, type Column, type Grid } from "./columns";
import { datesOf, type DateOrder } from "./dates";
import { numberIn, numbersOf } from "./values";

export interface Clock {
  readonly column: Column;
  readonly times: readonly (number | string)[];
  /** The times as numbers that are evenly spaced where the data is regular. */
  readonly ticks: readonly number[];
}

const DAY = 86_400_000;

export function clockOf(column: Column, decimal: Grid["decimal"], dateOrder?: DateOrder): Clock {
  const blank = column.cells.findIndex(isMissing);
  if (blank >= 0) column.refuse(blank, "is missing, and every row needs its time");
  if (!Number.isNaN(numberIn(column.cells[0], decimal))) {
    const times = numbersOf(column, decimal) as number[];
    return { column, times, ticks: times };
  }
  const times = datesOf(column, dateOrder) as string[];
  const moments = times.map((time) => Date.parse(time));
  // Months differ in length, so dates that all start or all end a month are counted in months.
  const isMonthly = [0, DAY].some((shift) =>
    moments.every((moment) => moment % DAY === 0 && new Date(moment + shift).getUTCDate() === 1),
  );
  return {
    column,
    times,
    ticks: isMonthly
      ? times.map((time) => 12 * Number(time.slice(0, 4)) + Number(time.slice(5, 7)))
      : moments,
  };
}

/** For each row, how many of the usual steps are missing before it. The runs must be in order of time. */
export function stepsMissing(
  runs: readonly number[][],
  { ticks, column }: Clock,
  lines: readonly number[],
): number[] {
  const jumps = zeros(ticks.length);
  for (const run of runs) {
    for (let k = 1; k < run.length; k++) {
      jumps[run[k]] = ticks[run[k]] - ticks[run[k - 1]];
      if (jumps[run[k]] === 0)
        column.refuse(
          run[k],
          `is also the time on line ${lines[run[k - 1]]}. If the file holds several sequences, name their column as id.`,
        );
    }
  }
  const sorted = Float64Array.from(jumps.filter((jump) => jump > 0)).sort();
  // The lower quartile is still the usual step where most steps are gaps.
  const step = sorted[(sorted.length - 1) >> 2];
  return jumps.map((jump) => (jump > 0 ? Math.max(0, Math.round(jump / step) - 1) : 0));
}
