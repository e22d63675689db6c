// Other ways to write a date, each turned into year-month-day. A month, a quarter or a week is its first day.
import { isoDate } from "../numerics/dates";

type Parts = Record<string, string | undefined>;

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const YEAR = String.raw`(?<year>\d{4})`;
const NAME = String.raw`(?<name>[a-z]{3,9})\.?`;
const DAY = String.raw`(?<day>\d\d?)`;

const SPELLINGS = [
  // 31 Jan 2024, 31jan2024 and Jan 2024; January 31, 2024; 2024-Jan-31 and 2024 Jan
  String.raw`(?:${DAY}[ /-]?)?${NAME}[ /-]?${YEAR}(?!\d):?`,
  String.raw`${NAME} ${DAY},?[ -]${YEAR}(?!\d)`,
  String.raw`${YEAR}[ /-]?${NAME}(?:[ /-]?${DAY})?`,
  // 2024M01; 2024년 1월 31일 and 2024年1月
  String.raw`${YEAR}[ -]?M(?<month>\d\d?)$`,
  String.raw`${YEAR} ?[년年] ?(?<month>\d\d?) ?[월月](?: ?${DAY} ?[일日])?`,
  // 2024-Q1; Q1 2024; 2024년 1분기
  String.raw`${YEAR}[ :./-]?Q(?<quarter>[1-4])$`,
  String.raw`Q(?<quarter>[1-4])[ /-]?${YEAR}$`,
  String.raw`${YEAR}년? ?(?<quarter>[1-4])(?:/4)? ?분기$`,
  // 2024-W05
  String.raw`${YEAR}-W(?<week>\d\d)$`,
].map((pattern) => new RegExp(`^${pattern}`, "i"));

/** 202401, 20240131 or 202401311505. Other centuries would more likely be plain numbers. */
const COMPACT = /^((?:1[89]|2[01])\d\d)(\d\d)(?:(\d\d)(?:T?(\d\d)(\d\d)?(\d\d)?Z?)?)?$/;

/** The cell as year-month-day and any time of day, or as it is if it has none of these spellings. */
export function spelledOut(cell: string): string {
  const [, year, month, day = "01", hour, minute = "00", second = "00"] = COMPACT.exec(cell) ?? [];
  if (year) return `${year}-${month}-${day}${hour ? ` ${hour}:${minute}:${second}` : ""}`;
  for (const spelling of SPELLINGS) {
    const found = spelling.exec(cell);
    const date = found && dateOf(found.groups as Parts);
    if (date) return `${date} ${cell.slice(found[0].length)}`.replace(/ (?=$|[ ,])/, "");
  }
  return cell;
}

function dateOf({ year, quarter, week, name, month, day = "1" }: Parts): string | undefined {
  if (week) return mondayOf(Number(year), Number(week));
  if (quarter) return `${year}-${3 * Number(quarter) - 2}-1`;
  if (!name) return `${year}-${month}-${day}`;
  const place = MONTHS.findIndex((each) => each.startsWith(name.toLowerCase()));
  return place < 0 ? undefined : `${year}-${place + 1}-${day}`;
}

/** In ISO 8601, week 1 holds 4 January, and a week belongs to the year of its Thursday. */
function mondayOf(year: number, week: number): string | undefined {
  const sinceMonday = (new Date(Date.UTC(year, 0, 4)).getUTCDay() + 6) % 7;
  const dayOfWeek = (k: number): Date => new Date(Date.UTC(year, 0, 4 - sinceMonday + 7 * (week - 1) + k));
  return dayOfWeek(3).getUTCFullYear() === year ? isoDate(dayOfWeek(0).getTime()) : undefined;
}
