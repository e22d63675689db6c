import { expect, test } from "vitest";
import { parseConll, parseConllu, parseCsv, readCsv, tableOf } from "../../src";
import { fileWith } from "../support/machine";

function messageOf(work) {
  try {
    work();
  } catch (error) {
    return error.message;
  }
  throw new Error("nothing was refused");
}

/** The options that a message names first. */
function adviceIn(message) {
  const option = String.raw`\w+: (?:\[.*?\]|\{.*?\}|".*?")`;
  const [, advice] = new RegExp(`(?:[Pp]ass|with) (${option}(?: and ${option})*)`).exec(message);
  return JSON.parse(`{${advice.replaceAll(" and ", ",").replace(/(\w+): /g, '"$1":')}}`);
}

const rows = (line) => [2.5, 3.25, 4.5, 1.5].map((x, k) => `${line(x, k + 1)}\n`).join("");
const NOTES = `# ---\n# USE OF THE DATA\n#\n${"# Free to all, in the belief, that it helps.\n# More.\n".repeat(30)}`;
const commas = (x) => String(x).replace(".", ",");

test.each([
  `River gauges, export of 3 Aug\nday;x\n${rows((x, k) => `${k};${commas(x)}`)}`,
  `River gauges, export of 3 Aug\nday;site;x;y\n${rows((x, k) => `${k};A;${commas(x)};1,5`)}`,
  `River gauges, export of 3 Aug\n\nx\n${rows(commas)}`,
  `River gauges, export of 3 Aug\nday,site,x\n${rows((x, k) => `${k},A,${x}`)}`,
  `River gauges, export of 3 Aug\nday,x\n${rows((x, k) => `${k},${x}`)}`,
  `River gauges, export of 3 Aug\nday\tx\n${rows((x, k) => `${k}\t${x}`)}`,
  `Details,,Values\nday,site,x\n${rows((x, k) => `${k},A,${x}`)}`,
  `Gauges\nUnits: m\nday,x\n,m\n${rows((x, k) => `d${k},${x}`)}Total,11.75\nSource: ours\n`,
  `${NOTES}year,month,x\n${rows((x, k) => `1958,${k},${x}`)}`,
  `# A note\n# Another\nyear,x\n${rows((x, k) => `195${k},${x}`)}`,
  `${NOTES}# year  x  unc\n${rows((x, k) => `  195${k}  ${x}  0.12`)}`,
  `# A note\n#\n# Another\nyear x\n${rows((x, k) => `195${k}.5 ${x}`)}`,
  `#YY  MM  x\n#yr  mo  m/s\n${rows((x, k) => `2021 0${k} ${x}`)}`,
  `Price,x,High\nTicker,ABC,ABC\nDate,,\n${rows((x, k) => `2024-01-0${k},${x},9`)}`,
  `Price,x\nTicker,ABC\nDate,\n${rows((x, k) => `2024-01-0${k},${x}`)}`,
  `Price,x,x\nTicker,ABC,DEF\nDatetime,,\n${rows((x, k) => `2024-01-0${k} 13:30:00+00:00,${x},9`)}`,
])("the first advice for file %# gives the right numbers", (text) => {
  const advice = adviceIn(messageOf(() => parseCsv(text).numbers("x")));
  expect(parseCsv(text, advice).numbers("x")).toEqual([2.5, 3.25, 4.5, 1.5]);
});

test("notes above a table with no names ask for both options", () => {
  const message = messageOf(() => parseCsv(`# A\n# B, and C\n${rows((x, k) => `${k},${x}`)}`));
  expect(message).toMatch(/Pass skipLines: \[1, 2\].*pass columns, a list of 2 names/);
});

test("a row that is too long is not blamed on the rows above it", () =>
  expect(messageOf(() => parseCsv("a,b\nx,y\np,q,r\ns,t\nu,v\n"))).not.toContain("skipLines"));

test("a missing value's code can hold in one column", () => {
  const text = "day,level,flow\n998,999.0,NA\n999,5,?\n";
  const missing = { Level: ["999"] };
  const records = [
    { day: 998, level: 999 },
    { day: 999, level: 5 },
  ];
  for (const table of [parseCsv(text, { missing }), tableOf(records, { missing })]) {
    expect(table.sequences({ numbers: "level", time: "day" })).toEqual([
      { observations: [null, 5], times: [998, 999] },
    ]);
    expect(
      table
        .summary()
        .map((column) => column.missing)
        .slice(0, 2),
    ).toEqual([0, 1]);
  }
  const advice = adviceIn(messageOf(() => parseCsv(text, { missing }).numbers("flow")));
  expect(parseCsv(text, advice).rows({ numbers: ["day", "level", "flow"] })).toEqual([
    { day: 998, level: null, flow: null },
    { day: 999, level: 5, flow: null },
  ]);
  expect(() => parseCsv(text, { missing: { depth: ["9"] } })).toThrow('no column "depth"');
});

test.each([
  ["PK\x03\x04\x14\0", ".xlsx"],
  ["\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"],
  ["$FL2@(#) SPSS DATA FILE\0", ".sav"],
  ["<stata_dta><header>\0", ".dta"],
  ["\x72\x02\x01\0", ".dta"],
])("a file that starts %j is named as %s, in any encoding", (start, format) => {
  for (const encoding of [undefined, "windows-1252"]) {
    const message = messageOf(() => readCsv(fileWith(Buffer.from(start, "latin1")), { encoding }));
    expect(message).toContain(`(${format})`);
    expect(message).toContain("as CSV");
  }
});

test.each(["## source BBC", "# source BBC", "# sentence 1", "# Sentence 1", "# 문장 1", "# 12", "## doc A1"])(
  "%j above a sentence is a comment, with tabs or spaces",
  (comment) => {
    for (const separator of [" ", "\t"])
      for (const last of ["B-NP", "1"]) {
        const text = `${comment}\n${["a", "DT", last].join(separator)}\n\n${["#", "#", last].join(separator)}\n`;
        const sentences = parseConll(text, { columns: ["form", "pos", "tag"] });
        expect(sentences.map((words) => words.map(({ form }) => form))).toEqual([["a"], ["#"]]);
      }
  },
);

test("CoNLL-U with an eleventh field points to readConll", () => {
  const text = "# sent_id = 1\n# text = Kim\n1\tKim\tKim\tPROPN\t_\t_\t0\troot\t_\t_\tB-PER\n";
  const message = messageOf(() => parseConllu(text));
  expect(message).toContain("readConll with");
  expect(parseConll(text, adviceIn(message))).toMatchObject([[{ form: "Kim", field11: "B-PER" }]]);
});
