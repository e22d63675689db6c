// Tables as other programs save them, and the hints for those that could be misread.
import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readCsv, writeCsv } from "../../src";
import { fileWith } from "../support/machine";

let warn;
beforeEach(() => void (warn = vi.spyOn(console, "warn").mockImplementation(() => {})));
afterEach(() => warn.mockRestore());

const read = (text, options?) => readCsv(fileWith(text), options);
/** Each column, with its name first. */
const cellsOf = (table) =>
  table.columns.map((name) => [name, ...table.labels(name, { exact: true })].join("|"));

test.each([
  ['w\tt\n"\tP\nhi\tX\n"\tP\n', ['w|"|hi|"', "t|P|X|P"]],
  ['w,t\n",P\nhi,X\n",P\n', ['w|"|hi|"', "t|P|X|P"]],
  ['w\n"\nhi\n"\n', ['w|"|hi|"']],
  ['w\tl\n"\t"\n"No," I said\t""\n', ['w|"|"No," I said', 'l|"|""']],
  ['w\tt\n"a\tb"\t1\n"c\nd"\t2\n""""\t3\n', ['w|a\tb|c\nd|"', "t|1|2|3"]],
  ['n,w\n1,"a\nb, c"\n', ["n|1", "w|a\nb, c"]],
  ['w;n\n12" tile;1\n6" tile;2\n', ['w|12" tile|6" tile', "n|1|2"]],
  ["weight, kg;n\n1,5;3\n2,5;4\n", ["weight, kg|1,5|2,5", "n|3|4"]],
  ["a, kg\tb, m\n1,5\t3,1\n", ["a, kg|1,5", "b, m|3,1"]],
  ["id,tags (a;b)\n1,x;y\n", ["id|1", "tags (a;b)|x;y"]],
  ['"a","b"\n"1",5,6\n"2",7,8\n', ["column 1|1|2", "a|5|7", "b|6|8"]],
  ['"a" "b c"\n"x" 5 "p q"\n"y" 7 NA\n', ["column 1|x|y", "a|5|7", "b c|p q|"]],
  ['"x"\n"1" 5\n"2" 7\n', ["column 1|1|2", "x|5|7"]],
  ["a\tb\nx\t5\t6\ny\t7\t8\n", ["column 1|x|y", "a|5|7", "b|6|8"]],
  ["x y\n1.5  2\n 3 4\n", ["x|1.5|3", "y|2|4"]],
  ["# x y\n1.5 2\n3 4\n", ["x|1.5|3", "y|2|4"]],
  ["post code\n123 45\n678 90\n", ["post code|123 45|678 90"]],
  ["city,2020,2021\nA,1,2\nB,3,4\n", ["city|A|B", "2020|1|3", "2021|2|4"]],
  [",0,1\n0,5,6\n1,7,8\n", ["column 1|0|1", "0|5|7", "1|6|8"]],
  ["n,w\n1,Total\n2,eclipse\n3,today\n", ["n|1|2|3", "w|Total|eclipse|today"]],
  ['"w"\n"\'-"\n"NA"\n', ["w|'-|"]],
])("%j is read as typed", (text, cells) => {
  expect(cellsOf(read(text))).toEqual(cells);
  expect(warn).not.toHaveBeenCalled();
});

test('in one column, "" is a missing value, and so is a blank line between values', () => {
  expect(read('x\n1\n""\n3\n\n').numbers("x")).toEqual([1, null, 3]);
  expect(warn).not.toHaveBeenCalled();
  expect(read("x\n1\n\n\n3\n\n").numbers("x")).toEqual([1, null, null, 3]);
  expect(read("1\r\n\r\n3\r\n", { columns: ["x"] }).numbers("x")).toEqual([1, null, 3]);
  expect(read("x\n1\n\n3\n", { skipLines: [3] }).numbers("x")).toEqual([1, 3]);
  expect(read("x\n\n1\n\n2\n\n3\n\n").numbers("x")).toEqual([1, 2, 3]);
  expect(read('x\n"a\n\nb"\nc\n').labels("x")).toEqual(["a\n\nb", "c"]);
});

test.each([
  "5,1\n6,2\n7,3\n",
  "5,5\n6,2\n7,3\n",
  "5 1\n6 2\n7 3\n",
  "  5.0e+00   1\n  6.0e+00\t2\n  7.0e+00   3 \n",
  '5 "a b"\n6 "c"\n7 "a b"\n',
  "5,a\n6,b\n7,a\n",
  "5;2024-01-01\n6;2024-01-02\n7;2024-01-03\n",
])("%j has no header, and is read with columns", (text) => {
  expect(() => read(text)).toThrow(/line 1 looks like data.*pass columns, a list of 2 names/);
  expect(read(text, { columns: ["x", "y"] }).numbers("x")).toEqual([5, 6, 7]);
});

test("numbers are names only with keepLines", () => {
  expect(read("10,20\n1,2\n", { keepLines: [1] }).numbers("20")).toEqual([2]);
  expect(warn).not.toHaveBeenCalled();
  for (const text of ["0,1\n5,6\n", "2020,2021\n5,6\n"])
    expect(() => read(text)).toThrow(/pass columns.*pass keepLines: \[1\]/);
  expect(() => read("a,b\nx,y\n", { columns: ["a", "b"] })).toThrow("line 1 already names the columns");
});

/** Reads the column x, and passes whatever option each message names first, until there is no message. */
function followingHints(text, options = {}, left = 4) {
  try {
    return read(text, options).numbers("x");
  } catch (error) {
    const value = String.raw`\w+: (?:\[.*?\]|".*?")`;
    const hint = new RegExp(`[Pp]ass (${value}(?: and ${value})?)`).exec(error.message)?.[1];
    if (!hint || left === 0) throw error;
    const more = JSON.parse(`{${hint.replace(" and ", ",").replace(/(\w+): /g, '"$1":')}}`);
    return followingHints(text, { ...options, ...more }, left - 1);
  }
}

test.each([
  "Rain\nday,x\na,1000\nb,2000.5\nc,3000\nTotal,6000.5\n",
  "Rain,\nSeoul,\nday,x\na,1000\nb,2000.5\nc,3000\n",
  "Rain\nday,x\n,mm\na,1000\nb,2000.5\nc,3000\nSource: a gauge\n",
  "지역,x\n합계,6000.5\na,1000\nb,2000.5\nc,3000\n",
  "x,y\na,1000,1\nb,2000.5,2\nb,3000,3\n",
  "x;y\n1.000;a\n2.000,5;b\n3.000;c\n",
  'x,y\n1000,a\n"2,000.5",b\n"3,000",c\n',
  "x;y\n1\u202f000;a\n2 000,5;b\n3 000;c\n",
  "x\n1000,0\n2000,5\n3000,0\n",
  "x|y\n1000|a\n2000.5|b\n3000|c\n",
  "x y\n1000 a\n2000.5 b\n3000 c\n",
])("the hints for %j lead to the right numbers", (text) => {
  expect(() => read(text).numbers("x")).toThrow();
  expect(followingHints(text)).toEqual([1000, 2000.5, 3000]);
});

test("a row split at a decimal comma is not taken for row names in silence", () => {
  expect(() => read("city,x\nA,1,5\nB,2,5\n")).toThrow("such as a decimal comma, must be in quotes");
  expect(() => read("a,b\n1,10,20\n2,11,21\n")).toThrow(/in quotes.*columns: \["column 1", "a", "b"\]/);
});

test("a row that looks like totals is data with keepLines, or an empty skipLines", () => {
  const text = "w,x\na,1\nb,2\nTotal,9\n";
  expect(() => read(`Title\n${text}`, { skipLines: [1] })).toThrow(/skipLines: \[1, 5\].*keepLines: \[5\]/);
  expect(read(`Title\n${text}`, { skipLines: [1], keepLines: [5] }).numbers("x")).toEqual([1, 2, 9]);
  expect(read(text, { skipLines: [] }).numbers("x")).toEqual([1, 2, 9]);
});

test("thousands must stand between groups of digits", () => {
  const numbers = (cells, thousands) => read(`x\n${cells.join("\n")}`, { thousands }).numbers("x");
  expect(numbers(["1,234", "-1,234,567.5", "12,34,567", "12"], ",")).toEqual([1234, -1234567.5, 1234567, 12]);
  expect(numbers(["1.234,5"], ".")).toEqual([1234.5]);
  expect(numbers(["1’234.5"], "'")).toEqual([1234.5]);
  for (const cell of ['"1,5"', '"0,123"']) expect(() => numbers([cell], ",")).toThrow("has a decimal comma");
  expect(() => numbers(['"9,007,199,254,740,993"'], ",")).toThrow("too large");
  expect(() => read("x\n1", { decimal: ",", thousands: "," })).toThrow('both ","');
});

test("missing replaces the usual spellings", () => {
  const text = "id,x\nNA,NaN\nNA,-999.0\nZA,\nZA,-999\nZA,1\n";
  const sequences = (options?) => read(text, options).sequences({ id: "id", numbers: "x" });
  expect(() => sequences()).toThrow('If it is an ID, pass missing: ["n/a", ');
  expect(() => sequences({ missing: ["-999"] })).toThrow('pass missing: ["-999", "NaN"]');
  expect(sequences({ missing: ["-999", "NaN"] })).toEqual([
    { id: "NA", observations: [null, null] },
    { id: "ZA", observations: [null, null, 1] },
  ]);
  expect(followingHints("x\n1\n?\nNULL\n")).toEqual([1, null, null]);
});

test.each([
  ["1/31/2024 3:05 PM", "15:05:00"],
  ["1/31/2024, 12:05:09\u202fAM", "00:05:09"],
  ["31/01/2024 12:05 p.m.", "12:05:00"],
  ["2024-01-31 오후 3:05", "15:05:00"],
  ["2024-01-31 15:05:00+00", "15:05:00"],
  ["2024-01-31 15:05:00-03", "18:05:00"],
  ["2024-01-31T15:05+0530", "09:35:00"],
  ["2024-01-31 15:05:00 UTC", "15:05:00"],
  ["31-Jan-2024 15:05", "15:05:00"],
  ["January 31, 2024 3:05 PM", "15:05:00"],
  ["202401311505", "15:05:00"],
])("%s is %s in UTC", (cell, time) =>
  expect(read(`t\n"${cell}"`).dates("t")).toEqual([`2024-01-31T${time}.000Z`]),
);

/** Row k holds the number k. */
const inTime = (times, options?) =>
  read(
    `t;x\n${times
      .split(" ")
      .map((time, k) => `${time};${k}\n`)
      .join("")}`,
  ).sequences({ numbers: "x", time: "t", gaps: "fill", ...options })[0];

test.each([
  ["20240130 20240131 20240201 20240202", [0, 1, 2, 3]],
  ["20240227 20240228 20240301", [0, 1, null, 2]],
  ["202311 202312 202401 202402", [0, 1, 2, 3]],
  ["2024013122 2024013123 2024020100", [0, 1, 2]],
  ["2023.8 2023.9 2023.10 2023.11", [0, 1, 2, 3]],
  ["2023.11 2023.12 2024.02", [0, 1, null, 2]],
  ["2023.09 2023.1 2023.11 2023.12 2024.01", [0, 1, 2, 3, 4]],
  ["2023.5 2023.25 2023.75 2024.25", [1, 0, 2, null, 3]],
  ["2023.8 2023.9 2024.0 2024.1", [0, 1, 2, 3]],
  ["200011 200012 200013 200015", [0, 1, 2, null, 3]],
  ["11:00AM 12:00PM 2:00PM", [0, 1, null, 2]],
])("the times %s give the steps %j", (times, steps) => expect(inTime(times).observations).toEqual(steps));

test("dates in digits become ISO dates, and timeAs settles it", () => {
  expect(inTime("202312 202401").times).toEqual(["2023-12-01", "2024-01-01"]);
  expect(inTime("2023.9 2023.10").times).toEqual(["2023-09-01", "2023-10-01"]);
  expect(inTime("2023.9 2023.11", { timeAs: "date" }).times).toEqual(["2023-09-01", "2023-11-01"]);
  expect(inTime("2023.9 2023.11", { timeAs: "number" }).times).toEqual([2023.11, 2023.9]);
  expect(inTime("202311 202312 202401", { timeAs: "number" }).observations).toHaveLength(91);
});

test.each([
  ["2023.8 2023.9 2023.11", "or a decimal year"],
  ["3.9 3.10 3.11", "seems to follow 3.9"],
  ["202351 202352 202401", "a year and its week"],
  ["20233 20234 20241", "a year and its quarter"],
  ["2023364 2023365 2024001", "a year and its day"],
  ["240130 240131 240201", "two digits for its year"],
  ["23:00 0:00", "may be on the next day"],
  ["13:05PM", "not a time of day"],
])("the times %s get a message", (times, message) => expect(() => inTime(times)).toThrow(message));

test("written text reads back the same, and only what could be mistaken has an apostrophe", () => {
  const guarded = ["-LRB-", "-", "+", "@user", "-1+1", "=A1", "＝A1", "'=A1", "NA", "'NA", " ", "a "];
  const plain = ["'s", "'", "''", "a-b"];
  const path = fileWith("");
  writeCsv(
    [...guarded, ...plain, null].map((text) => ({ "-x": text })),
    path,
  );
  expect(readCsv(path).labels("-x", { exact: true })).toEqual([...guarded, ...plain, null]);
  const lines = [...["-x", ...guarded].map((text) => `"'${text}"`), ...plain.map((text) => `"${text}"`)];
  expect(readFileSync(path, "utf8")).toBe(`\ufeff${lines.join("\n")}\nNA\n`);
  writeCsv(
    [
      { 1: 5, 2: 6 },
      { 1: "", 2: "" },
    ],
    path,
  );
  expect(readCsv(path).numbers("2")).toEqual([6, null]);
  expect(() => writeCsv([{ a: "\ud800" }], path)).toThrow("half of a character");
});
