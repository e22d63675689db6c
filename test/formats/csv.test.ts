import { readFileSync, truncateSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { readCsv, writeCsv } from "../../src";
import { fileWith } from "../support/machine";

const CLEAN = "day,sky,rain\n2024-01-01,맑음,1.5\n2024-01-02,café,\n2024-01-03,,-2\n2024-01-04,café,4\n";
const read = (text, options) => readCsv(fileWith(text), options);
const contents = (table) => [table.dates("day"), table.labels("sky"), table.numbers("rain")];
const EXPECTED = [
  ["2024-01-01", "2024-01-02", "2024-01-03", "2024-01-04"],
  ["맑음", "café", null, "café"],
  [1.5, null, -2, 4],
];
const eachCell = (change, separator = ",") =>
  CLEAN.trimEnd()
    .split("\n")
    .map((line) => line.split(",").map(change).join(separator))
    .join("\n");

test.each(
  Object.entries({
    clean: CLEAN,
    semicolons: CLEAN.replaceAll(",", ";"),
    tabs: CLEAN.replaceAll(",", "\t"),
    "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r").replace("\n", "\r\n"),
    "a byte order mark": `\ufeff${CLEAN}`,
    quotes: eachCell((cell) => `"${cell}"`),
    "spaces around quotes and tabs": eachCell((cell) => ` "${cell}" `, "\t"),
    "no-break spaces": eachCell((cell) => `\u00a0${cell} `),
    "names in capitals": CLEAN.replace("day,sky,rain", "DAY,Sky,RAIN"),
    "empty rows": `\n,,\n${CLEAN.replaceAll("\n", "\n \n,,\n")}`,
    "trailing separators": CLEAN.replaceAll("\n", ",,\n"),
    "decomposed text": CLEAN.normalize("NFD"),
    "NA and n/a": CLEAN.replace(",\n", ",NA\n").replace(",,", ",n/a,"),
    "a sep= line": `sep=;\n${CLEAN.replaceAll(",", ";")}`,
  }),
)("a file with %s gives the clean table", (_, text) => expect(contents(read(text))).toEqual(EXPECTED));

test.each([
  [
    "a title",
    `Rain\n${CLEAN.replaceAll(",", ";")}`,
    /line 2 has 3 values.*title, pass skipLines: \[1\]/,
    { skipLines: [1] },
  ],
  [
    "two lines of notes",
    `Station: Seoul\nYear: 2024\n${CLEAN}`,
    /line 3 .*skipLines: \[1, 2\]/,
    { skipLines: [1, 2] },
  ],
  ["a title of three cells", `Rain,Seoul,2024\n${CLEAN}`, /line [12].*skipLines/, { skipLines: [1] }],
  ["units", CLEAN.replace("\n", "\n,,mm\n"), /line 2, column "rain": "mm".*units/, { skipLines: [2] }],
  ["totals", `${CLEAN}Total,,3.5\n`, /line 6, column "day": "Total".*totals/, { skipLines: [6] }],
  ["unlabelled totals", `${CLEAN},,3.5\n`, /line 6, column "rain".*totals/, { skipLines: [6] }],
  [
    "decimal commas",
    CLEAN.replaceAll(",", ";").replace(".", ","),
    /line 2, column "rain": "1,5" has a decimal comma/,
    { decimal: "," },
  ],
  ["UTF-16", Buffer.from(CLEAN, "utf16le"), /encoding option/, { encoding: "utf-16le" }],
])(
  "a file with %s is refused, and read with the option that the message gives",
  (_, text, message, options) => {
    expect(() => contents(read(text))).toThrow(message);
    expect(contents(read(text, options))).toEqual(EXPECTED);
  },
);

test.each([
  ["1.5", "1.5 mm", /line 2, column "rain": "1.5 mm".*unit/],
  ["-2", "#DIV/0!", /line 4, column "rain".*spreadsheet's error/],
  ["맑음", "#N/A", /line 2, column "sky".*spreadsheet's error/],
  ["-2", "(2)", /line 4, column "rain".*minus sign first/],
  ["-2", "２", /line 4, column "rain".*digits other than 0 to 9/],
  ["-2", "0x10", /line 4, column "rain"/],
  ["-2", "9007199254740993", /too large to hold exactly/],
  ["맑음", "Café", /line 3, column "sky": "café" differs from the earlier "Café" only by case/],
  ["맑음", "ｃafé", /line 3, column "sky".*width/],
  ["2024-01-02", "01/02/2024", /line 3, column "day".*dateOrder/],
  ["2024-01-02", "2024-02-30", /line 3, column "day".*not a real date/],
  ["café", '"café', /line 3, column 2: a quote is opened/],
  ["café,\n", "café\n", /line 3 has 2 values/],
  ["sky", "day", /two columns are named "day"/],
])("%j changed to %j is named with its place", (from, to, message) =>
  expect(() => contents(read(CLEAN.replace(from, to)))).toThrow(message),
);

test("EUC-KR needs its option, and a file past the limit is refused unread", () => {
  const bytes = Buffer.from([0x61, 0x0a, 0xba, 0xf1, 0x0a]);
  expect(() => read(bytes)).toThrow(/encoding option, such as "euc-kr"/);
  expect(read(bytes, { encoding: "euc-kr" }).labels("a")).toEqual(["비"]);
  const huge = fileWith("");
  truncateSync(huge, 201e6);
  expect(() => readCsv(huge)).toThrow("the limit is 200 MB");
});

test("one day above 12 settles a column of dates, and lines are counted through quoted breaks", () => {
  expect(read("d\n01/02/2024\n13/02/2024 9:30\n2024. 3. 5.").dates("d")).toEqual([
    "2024-02-01",
    "2024-02-13T09:30:00.000Z",
    "2024-03-05",
  ]);
  expect(read("d\n01/02/2024").dates("d", { dateOrder: "month-first" })).toEqual(["2024-01-02"]);
  expect(() => read('a,b\n"x\ny",1\nz,?').numbers("b")).toThrow("line 4");
});

test("a table goes to sequences by ID and time, and gaps are warned of, filled or split", () => {
  const table = read("who,t,x,s\nb,2,5,on\na,10,3,off\na,7,1,on\nb,1,4,\na,8,2,on");
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const sequences = (gaps) => table.sequences({ numbers: "x", states: "s", id: "who", time: "t", gaps });
  expect(sequences()[0]).toEqual({ id: "b", observations: [4, 5], states: [null, "on"], times: [1, 2] });
  expect(sequences("fill")[1].observations).toEqual([1, 2, null, 3]);
  expect(sequences("split").map(({ observations }) => observations)).toEqual([[4, 5], [1, 2], [3]]);
  expect(
    read("m,x\n2024-01-31,1\n2024-02-29,2\n2024-03-31,").sequences({ numbers: ["x"], time: "m" })[0]
      .observations,
  ).toEqual([[1], [2], null]);
  expect(warn).not.toHaveBeenCalled();
  expect(sequences("warn")).toEqual(sequences("ignore"));
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/1 gap in time.*before line 3 \(10\)/)]]);
  expect(() => read("t,x\n1,a\n1,b").sequences({ labels: "x", time: "t" })).toThrow(
    /line 3.*also the time on line 2/,
  );
});

test("written text never starts a formula, and a negative number stays a number", () => {
  const path = fileWith("");
  writeCsv(
    [
      { "=name": "=1+1", n: -2 },
      { "=name": " @x", n: null },
      { "=name": "-3", n: 1e21 },
    ],
    path,
  );
  expect(readFileSync(path, "utf8")).toBe(`\ufeff"'=name","n"\n"'=1+1",-2\n"' @x",NA\n"'-3",1e+21\n`);
});
