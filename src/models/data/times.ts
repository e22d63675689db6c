// A time is a number in the user's own unit, or a date in the ISO form that a table gives. Dates count in days.
import { fail, quote } from "../../checks/errors";
import { DAY, isTimeOfDay, momentOf, onFirstDay } from "../../numerics/dates";

/** Steps are equal if the longest is at most this many times the shortest. Months and rounded times need the room. */
export const STEP_RATIO = 1.13;

export interface Time {
  readonly form: "number" | "date" | "time of day";
  readonly value: number;
}

export function readTime(time: unknown, where: () => string): Time {
  if (typeof time === "number" && Number.isFinite(time)) return { form: "number", value: time };
  if (time === null || time === undefined)
    fail(`${where()} is missing, and every observation needs its time`);
  const value = momentOf(isTimeOfDay(time) ? onFirstDay(time) : time) / DAY;
  if (Number.isNaN(value))
    fail(
      `${where()} is ${quote(time)}; a time is a finite number, or a real date such as "2024-01-31" or "2024-01-31T15:05Z"`,
    );
  return { form: isTimeOfDay(time) ? "time of day" : "date", value };
}
