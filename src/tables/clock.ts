import { checkChoice } from "../checks/arguments";
import { STEP_RATIO } from "../models/data/times";
import { max, min, sum, zeros } from "../numerics/arrays";
import { isMissing, isNumber } from "./cells";
import { placeOf, type Column, type Grid } from "./columns";
import { parseDates, timeIn, type DateOrder } from "./dates";
import { codedDates, timeCodeHint } from "./time-codes";
import { parseNumbers } from "./values";

export type TimeAs = "number" | "date";

export interface Clock {
  readonly column: Column;
  readonly times: readonly (number | string)[];
  /** The times as numbers that are evenly spaced where the data is regular. */
  readonly ticks: readonly number[];
  /** Why a jump in the ticks may be no gap. */
  readonly doubt?: string;
  /** Whether these are times of day alone. */
  readonly lacksDays?: boolean;
}

const DAY = 86_400_000;

export function readClock(
  column: Column,
  { timeAs, dateOrder }: { timeAs?: TimeAs; dateOrder?: DateOrder },
): Clock {
  if (timeAs !== undefined) checkChoice("timeAs", timeAs, ["number", "date"]);
  const { cells, format } = column;
  const blank = cells.findIndex((cell) => isMissing(cell, format));
  if (blank >= 0) refuseBlank(column, blank);
  if (timeAs === "number" || (!timeAs && isNumber(cells[0] ?? "", format)))
    return numberClock(column, !timeAs);
  if (timeIn(cells[0] ?? "")) return dayClock(column);
  const times = parseDates(column, dateOrder) as string[];
  return { column, times, ticks: dateTicks(times) };
}

function refuseBlank(column: Column, row: number): never {
  return column.refuse(row, "is missing, and every row needs its time");
}

function numberClock(column: Column, mayBeCoded: boolean): Clock {
  const numbers = parseNumbers(column) as number[];
  if (numbers.includes(null as never)) refuseBlank(column, numbers.indexOf(null as never));
  const coded = mayBeCoded ? codedDates(column) : undefined;
  if (coded) return { column, times: coded, ticks: dateTicks(coded) };
  return { column, times: numbers, ticks: numbers, doubt: mayBeCoded ? timeCodeHint(column) : undefined };
}

function dayClock(column: Column): Clock {
  const times = column.cells.map((cell) => timeIn(cell) as string);
  const ticks = times.map((time) => Date.parse(`1970-01-01T${time}Z`));
  const bad = ticks.findIndex(Number.isNaN);
  if (bad >= 0) column.refuse(bad, "is not a time of day, such as 15:05 or 3:05 PM");
  return { column, times, ticks, lacksDays: true };
}

/** Months differ in length, so dates that all fall on one day of the month, or at its end, are counted in months. */
function dateTicks(dates: readonly string[]): number[] {
  const moments = dates.map((date) => Date.parse(date));
  const dayOf = (moment: number): number => new Date(moment).getUTCDate();
  const day = max(moments.map(dayOf));
  const isMonthly = moments.every(
    (moment) => (moment - moments[0]) % DAY === 0 && (dayOf(moment) === day || dayOf(moment + DAY) === 1),
  );
  return isMonthly ? dates.map((date) => 12 * Number(date.slice(0, 4)) + Number(date.slice(5, 7))) : moments;
}

/** Without its date, a time that goes back may be out of order, or on the next day. */
export function checkOneDay(run: readonly number[], { ticks, column }: Clock): void {
  const back = run.find((row, k) => k > 0 && ticks[row] < ticks[run[k - 1]]);
  if (back !== undefined)
    column.refuse(back, "is before the time above it, and may be on the next day. Give each time its date.");
}

/** For each row, how many of the usual steps are missing before it: NaN if that is no whole number. The runs must be in order of time. */
export function stepsMissing(runs: readonly number[][], { ticks, column }: Clock, grid: Grid): number[] {
  const jumps = zeros(ticks.length);
  for (const run of runs) {
    for (let k = 1; k < run.length; k++) {
      jumps[run[k]] = ticks[run[k]] - ticks[run[k - 1]];
      if (jumps[run[k]] === 0)
        column.refuse(
          run[k],
          `is also the time on ${placeOf(grid, run[k - 1])}. If the ${column.format.isFromRecords ? "table" : "file"} holds several sequences, name their column as id. If a row is repeated, keep one copy.`,
        );
    }
  }
  const stepsIn = stepCounter(jumps.filter((jump) => jump > 0));
  return jumps.map((jump) => (jump > 0 ? stepsIn(jump) - 1 : 0));
}

function stepCounter(jumps: readonly number[]): (jump: number) => number {
  const sorted = Float64Array.from(jumps).sort();
  // The lower quartile is still the usual step where most steps are gaps.
  const usual = sorted[(sorted.length - 1) >> 2];
  const shortest = min(jumps.filter((jump) => jump * STEP_RATIO >= usual));
  const singles = jumps.filter((jump) => jump >= shortest && jump <= shortest * STEP_RATIO);
  const [step, middle] = [sum(singles) / singles.length, Math.sqrt(shortest) * Math.sqrt(max(singles))];
  return (jump) => {
    const count = Math.round(jump / step);
    const isWhole = Math.abs(jump / step - count) <= STEP_RATIO - 1;
    // Any two steps that pass are within STEP_RATIO of each other, as a model asks.
    const isUsual = Math.abs(Math.log(jump / count / middle)) <= Math.log(STEP_RATIO) / 2;
    return isWhole && isUsual ? count : NaN;
  };
}
