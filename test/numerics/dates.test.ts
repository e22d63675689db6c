import { expect, test } from "vitest";
import { isoDate, momentOf } from "../../src/numerics/dates";

test.each([
  ["2024-02", Date.UTC(2024, 1, 1)],
  ["2024-02-29", Date.UTC(2024, 1, 29)],
  ["2024-02-01 10:30", Date.UTC(2024, 1, 1, 10, 30)],
  ["2024-02-01T09:00:01.5+09:00", Date.UTC(2024, 1, 1, 0, 0, 1, 500)],
  ["2023-02-29", NaN],
  ["2024-04-31T10:00", NaN],
  ["2024-13-01", NaN],
  ["2024-02-01T25:00", NaN],
  ["1 Feb 2024", NaN],
  [2024, NaN],
])("the moment of %j is %d", (date, moment) => expect(momentOf(date)).toBe(moment));

test("midnight is a day, unless its time is asked for", () => {
  const midnight = Date.UTC(1960, 0, 2);
  expect([isoDate(midnight), isoDate(midnight, true), isoDate(midnight + 1)]).toEqual([
    "1960-01-02",
    "1960-01-02T00:00:00.000Z",
    "1960-01-02T00:00:00.001Z",
  ]);
});
