// A time is a number in the user's own unit, or a date in the ISO form that a table gives. Dates count in days.
import { fail, quote } from "../../checks/errors";

const DAY = 86_400_000;
const CLOCK = String.raw`\d\d:\d\d(?::\d\d(?:\.\d+)?)?`;
const DATE = new RegExp(String.raw`^(\d{4}-\d\d-\d\d)(?:[T ](${CLOCK})(Z|[+-]\d\d:\d\d)?)?$`);
const TIME_OF_DAY = new RegExp(`^${CLOCK}$`);

/** Steps are equal if the longest is at most this many times the shortest. Months and rounded times need the room. */
export const STEP_RATIO = 1.13;

export interface Time {
  readonly form: "number" | "date" | "time of day";
  readonly value: number;
}

export function readTime(time: unknown, where: () => string): Time {
  if (typeof time === "number" && Number.isFinite(time)) return { form: "number", value: time };
  if (time instanceof Date && time.toJSON()) return { form: "date", value: time.getTime() / DAY };
  if (time === null || time === undefined)
    fail(`${where()} is missing, and every observation needs its time`);
  const isTimeOfDay = typeof time === "string" && TIME_OF_DAY.test(time);
  const value = typeof time === "string" ? daysSince1970(isTimeOfDay ? `1970-01-01T${time}` : time) : NaN;
  if (Number.isNaN(value))
    fail(
      `${where()} is ${quote(time)}; a time is a finite number, or a real date such as "2024-01-31" or "2024-01-31T15:05Z"`,
    );
  return { form: isTimeOfDay ? "time of day" : "date", value };
}

/** A time with no zone is taken as UTC, as a table takes it. */
function daysSince1970(text: string): number {
  const [, date, clock = "00:00", zone = "Z"] = DATE.exec(text) ?? [];
  // JavaScript would turn 30 February into 1 March.
  if (!date || !new Date(date).toJSON()?.startsWith(date)) return NaN;
  return Date.parse(`${date}T${clock}${zone}`) / DAY;
}
