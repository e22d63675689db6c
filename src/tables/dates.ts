import { checkChoice } from "../checks/arguments";
import { isMissing } from "./cells";
import type { Column } from "./columns";
import { spelledOut } from "./date-spellings";

/** Which comes first in a date such as 03/04/2024. */
export type DateOrder = "day-first" | "month-first";

const TIME_OF_DAY = String.raw`(?:(?<korean>오전|오후) ?)?(?<hour>\d\d?)(?<rest>:\d\d(?::\d\d(?:\.\d+)?)?)(?:\s?(?<half>[AaPp])\.? ?[Mm]\.?)?`;
const CLOCK = String.raw`(?:,?[T ]+(?<clock>${TIME_OF_DAY}) ?(?:Z|(?:UTC|GMT)?(?<zone>[+-]\d\d(?::?\d\d)?)?))?$`;
const ONLY_TIME = new RegExp(`^${TIME_OF_DAY}$`);
const YEAR_FIRST = new RegExp(
  String.raw`^(?<year>\d{4})[-/.] ?(?<first>\d\d?)(?:[-/.] ?(?<second>\d\d?))?\.?${CLOCK}`,
);
const YEAR_LAST = new RegExp(
  String.raw`^(?<first>\d\d?)[-/.] ?(?<second>\d\d?)[-/.] ?(?<year>\d{4})${CLOCK}`,
);

export function isDate(cell: string): boolean {
  return YEAR_FIRST.test(spelledOut(cell)) || YEAR_LAST.test(cell) || ONLY_TIME.test(cell);
}

/** Each date in ISO form, such as "2024-01-31", or with its time in UTC. A time with no zone is taken as UTC. */
export function parseDates(column: Column, given?: DateOrder): (string | null)[] {
  if (given !== undefined) checkChoice("dateOrder", given, ["day-first", "month-first"]);
  const order = given ?? detectDateOrder(column);
  return column.cells.map((cell, row) => {
    if (isMissing(cell, column.format)) return null;
    return (
      dateIn(cell, order) ??
      column.refuse(
        row,
        YEAR_LAST.test(cell)
          ? `is not a real date when read ${order}`
          : YEAR_FIRST.test(spelledOut(cell))
            ? "is not a real date"
            : "is not a date in digits, with four for the year, such as 2024-01-31 or 31/01/2024",
      )
    );
  });
}

/** The cell in ISO form, if it is a real date. */
export function dateIn(cell: string, order: DateOrder = "day-first"): string | undefined {
  const yearFirst = YEAR_FIRST.exec(spelledOut(cell));
  const parts = (yearFirst ?? YEAR_LAST.exec(cell))?.groups;
  if (!parts) return undefined;
  const { year, first, second = "1", clock, zone = "Z" } = parts;
  const [month, day] = yearFirst || order === "month-first" ? [first, second] : [second, first];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  // JavaScript would turn 30 February into 1 March.
  if (!new Date(date).toJSON()?.startsWith(date)) return undefined;
  if (!clock) return date;
  return (
    new Date(`${date}T${on24Hours(parts)}${zone.length === 3 ? `${zone}:00` : zone}`).toJSON() ?? undefined
  );
}

/** A time of day with no date, as in "15:05". */
export function timeIn(cell: string): string | undefined {
  const parts = ONLY_TIME.exec(cell)?.groups;
  return parts && on24Hours(parts);
}

/** 12:05 AM is 00:05. There is no 13:05 AM, so that gives an hour of NaN. */
function on24Hours({ hour, rest, half, korean }: Record<string, string>): string {
  const isAfterNoon = half?.toLowerCase() === "p" || korean === "오후";
  const given = Number(hour);
  const hours = !half && !korean ? given : given > 12 ? NaN : (given % 12) + (isAfterNoon ? 12 : 0);
  return `${String(hours).padStart(2, "0")}${rest}`;
}

/** One number above 12 settles the order for the whole column. */
export function provenDateOrder(cells: readonly string[]): DateOrder | undefined {
  for (const cell of cells) {
    const { first, second } = YEAR_LAST.exec(cell)?.groups ?? {};
    if (Number(first) > 12) return "day-first";
    if (Number(second) > 12) return "month-first";
  }
}

function detectDateOrder(column: Column): DateOrder {
  const proven = provenDateOrder(column.cells);
  if (proven) return proven;
  const doubtful = column.cells.findIndex((cell) => {
    const { first, second } = YEAR_LAST.exec(cell)?.groups ?? {};
    return first && Number(first) !== Number(second);
  });
  if (doubtful < 0) return "day-first";
  return column.refuse(
    doubtful,
    'could have its day or its month first. Pass dateOrder: "day-first" or "month-first".',
  );
}
