// A date is a Date or ISO text, and its moment is the milliseconds since 1970. A time with no zone is in UTC.

export const DAY = 86_400_000;

const CLOCK = String.raw`\d\d:\d\d(?::\d\d(?:\.\d+)?)?`;
const ISO = new RegExp(String.raw`^(\d{4}-\d\d)(?:-(\d\d)(?:[T ](${CLOCK})(Z|[+-]\d\d:\d\d)?)?)?$`);
const TIME_OF_DAY = new RegExp(`^${CLOCK}$`);

/** By its tag, since a cell's Date may be of another realm than ours. */
export function isDateObject(value: unknown): value is Date {
  return typeof value === "object" && Object.prototype.toString.call(value) === "[object Date]";
}

/** NaN for anything but a real date. A month is its first day. */
export function momentOf(date: unknown): number {
  if (isDateObject(date)) return date.getTime();
  const parts = typeof date === "string" && ISO.exec(date);
  if (!parts) return NaN;
  const [, month, day = "01", clock, zone = "Z"] = parts;
  // JavaScript would turn 30 February into 1 March.
  if (Number(day) > 28 && new Date(`${month}-${day}`).getUTCDate() !== Number(day)) return NaN;
  return Date.parse(clock ? `${month}-${day}T${clock}${zone}` : date);
}

/** As in "15:05". */
export function isTimeOfDay(time: unknown): time is string {
  return typeof time === "string" && TIME_OF_DAY.test(time);
}

/** Times of day are compared and drawn as times on one date. */
export function onFirstDay(timeOfDay: string): string {
  return `1970-01-01T${timeOfDay}`;
}

/** By default a moment at midnight is a day, with no time. */
export function isoDate(moment: number, withTime = moment % DAY !== 0): string {
  const iso = new Date(moment).toISOString();
  return withTime ? iso : iso.split("T")[0];
}
