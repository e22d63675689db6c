// Dates that are written as numbers, such as 20240131 and 2023.10. As numbers, their order or their steps are wrong.
import { couldBeNumber } from "./cells";
import { refuseCell, textsOf, type Column, type Problem } from "./columns";
import { dateIn, isDate } from "./dates";

const YEAR = String.raw`(?:1[89]|2[01])\d\d`;
export const YEAR_DOT_MONTH = new RegExp(`^${YEAR}[.,](0?[1-9]|1[0-2])$`);
const OR_NUMBERS = 'If they are plain numbers, pass timeAs: "number".';

/** Codes that keep their order as numbers, but jump at the end of a year, a month or an hour. */
const OTHER_CODES: [string, RegExp][] = [
  ["a year and its quarter or month", new RegExp(`^(${YEAR})(?:[1-4]|[.,][1-9])$`)],
  ["a year and its week", new RegExp(String.raw`^(${YEAR})[.,]?(?:0[1-9]|[1-4]\d|5[0-3])$`)],
  ["a year and its day", new RegExp(String.raw`^(${YEAR})(?!000)(?:[0-2]\d\d|3[0-6]\d)$`)],
  ["a date with two digits for its year", /^(\d\d(?:0[1-9]|1[0-2]))(?:0[1-9]|[12]\d|3[01])$/],
];

/** The first cell tells. But 3750.5 is no month, so where that could be a number, all must be dates of our era. */
export function holdsDates(cells: readonly (string | null)[]): boolean {
  const present = cells.filter((cell) => cell !== null);
  const isCoded = (cell: string): boolean =>
    YEAR_DOT_MONTH.test(cell) || (/^\d+$/.test(cell) && !!dateIn(cell));
  return isDate(present[0] ?? "") && (!couldBeNumber(present[0]) || present.every(isCoded));
}

/** The dates, if every cell is plainly one. */
export function codedDates(column: Column): string[] | undefined {
  const cells = textsOf(column);
  if (cells.every((cell) => YEAR_DOT_MONTH.test(cell))) return dottedMonths(column, cells);
  checkNoCounting(column, cells);
  const isCompact = (cell: string): boolean => cell.length === cells[0].length && /^\d{6,14}$/.test(cell);
  if (!cells.every(isCompact)) return undefined;
  const dates = cells.map((cell) => dateIn(cell));
  return dates.includes(undefined) ? undefined : (dates as string[]);
}

function dottedMonths(column: Column, cells: readonly string[]): string[] | undefined {
  const months = cells.map((cell) => cell.slice(5));
  const datesWith = (month: (typed: string) => string): string[] =>
    cells.map((cell, row) => `${cell.slice(0, 4)}-${month(months[row])}-01`);
  const short = new Set(months.filter((month) => month.length === 1));
  if (months.every((month) => month.length === 1)) return undefined;
  // A spreadsheet cuts 2023.10 to 2023.1, which beside 2023.09 can only be October.
  const isCut =
    short.size === 1 && short.has("1") && !months.includes("10") && months.some((month) => month < "1");
  if (short.size === 0 || isCut) return datesWith((month) => month.padEnd(2, "0"));
  if (months.some((month) => month < "1")) return undefined;
  // A decimal that drops the zero of .90 would drop that of .10.
  if (months.includes("10")) return datesWith((month) => month.padStart(2, "0"));
  const october = short.has("1") ? ", once any October that was cut to .1 is written .10" : "";
  return refuseCell(
    column,
    months.findIndex((month) => month.length === 2),
    "could be a year and its month, or a decimal year, and their orders differ",
    `If they are months, pass timeAs: "date"${october}. ${OR_NUMBERS}`,
  );
}

/** 3.9 beside 3.10 counts within a unit, as weeks do within a year. */
function checkNoCounting(column: Column, cells: readonly string[]): void {
  const units = new Set(cells.filter((cell) => /[.,]9$/.test(cell)).map((cell) => cell.slice(0, -1)));
  const tenth = cells.findIndex((cell) => cell.endsWith("10") && units.has(cell.slice(0, -2)));
  if (tenth >= 0)
    refuseCell(
      column,
      tenth,
      `seems to follow ${cells[tenth].slice(0, -2)}9, but is the smaller number`,
      `Write the times as dates, or count them 1, 2, 3. ${OR_NUMBERS}`,
    );
}

/** What to say of a gap, if the numbers could be a code whose steps aren't known. */
export function timeCodeHint(column: Column): Problem | undefined {
  const cells = textsOf(column);
  const [what] =
    OTHER_CODES.find(([, code]) => {
      if (!cells.every((cell) => code.test(cell))) return false;
      const units = cells.map((cell) => code.exec(cell)?.[1] as string);
      const parts = cells.map((cell, row) => cell.slice(units[row].length));
      return new Set(units).size > 1 && new Set(parts).size > 1;
    }) ?? [];
  if (!what) return undefined;
  return {
    cause: `follows a gap, but the times may each be ${what}, and jump where nothing is missing`,
    advice: `Write them as dates, such as 2024-01-31. ${OR_NUMBERS}`,
  };
}
