import { checkChoice } from "../../checks/arguments";
import { isMissing, type Column } from "./columns";

/** Which comes first in a date such as 03/04/2024. */
export type DateOrder = "day-first" | "month-first";

const CLOCK = String.raw`(?:[T ]+(?<clock>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(?<zone>Z|[+-]\d\d:?\d\d)?)?$`;
const YEAR_FIRST = new RegExp(
  String.raw`^(?<year>\d{4})[-/.] ?(?<first>\d\d?)(?:[-/.] ?(?<second>\d\d?))?\.?${CLOCK}`,
);
const YEAR_LAST = new RegExp(
  String.raw`^(?<first>\d\d?)[-/.] ?(?<second>\d\d?)[-/.] ?(?<year>\d{4})${CLOCK}`,
);

/** Each date in ISO form, such as "2024-01-31", or with its time in UTC. A time with no zone is taken as UTC. */
export function datesOf(column: Column, given?: DateOrder): (string | null)[] {
  if (given !== undefined) checkChoice("dateOrder", given, ["day-first", "month-first"]);
  const order = given ?? orderOf(column);
  return column.cells.map((cell, row) => {
    if (isMissing(cell)) return null;
    const yearFirst = YEAR_FIRST.exec(cell);
    const {
      year,
      first,
      second = "1",
      clock,
      zone = "Z",
    } = (yearFirst ?? YEAR_LAST.exec(cell))?.groups ??
    column.refuse(row, "is not a date in digits, with four for the year, such as 2024-01-31 or 31/01/2024");
    const [month, day] = (yearFirst || order === "month-first" ? [first, second] : [second, first]).map(
      (part) => part.padStart(2, "0"),
    );
    const date = `${year}-${month}-${day}`;
    const moment = new Date(clock ? `${date}T${clock.replace(/^\d:/, "0$&")}${zone}` : date).toJSON();
    // JavaScript would turn 30 February into 1 March.
    if (!moment || !new Date(date).toJSON().startsWith(date))
      column.refuse(row, `is not a real date${yearFirst ? "" : ` when read ${order}`}`);
    return clock ? moment : date;
  });
}

/** One number above 12 settles the order for the whole column. */
function orderOf(column: Column): DateOrder {
  let doubtful: number | undefined;
  for (const [row, cell] of column.cells.entries()) {
    const { first, second } = YEAR_LAST.exec(cell)?.groups ?? {};
    if (Number(first) > 12) return "day-first";
    if (Number(second) > 12) return "month-first";
    if (first && Number(first) !== Number(second)) doubtful ??= row;
  }
  if (doubtful === undefined) return "day-first";
  return column.refuse(
    doubtful,
    'could have its day or its month first. Pass dateOrder: "day-first" or "month-first".',
  );
}
