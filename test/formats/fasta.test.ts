import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fitHmm, parseFasta, readFasta } from "../../src";
import { fileWith } from "../support/machine";

const CLEAN = ">one the first piece\nACGT\nTTGA\n>two\nGGCA\n";
const EXPECTED = [
  { id: "one", description: "the first piece", observations: [..."ACGTTTGA"] },
  { id: "two", observations: [..."GGCA"] },
];
const spelt = (text, options) =>
  parseFasta(text, options).map(({ observations }) => observations.map((x) => x ?? "_").join(""));

test.each(
  Object.entries({
    clean: CLEAN,
    "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
    "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
    "a byte order mark before each record": CLEAN.replaceAll(">", "\ufeff>"),
    "blank lines and no last line end": `\n${CLEAN.replaceAll("\n", " \n\n").trimEnd()}`,
    "small letters": CLEAN.replace("TTGA", "ttgA"),
    comments: `# a file\n${CLEAN.replace("TTGA", ";a note\nTTGA\n!another")}`,
    "positions and spaces": CLEAN.replace("ACGT\nTTGA", "  1 ac gt\n  5 tt ga"),
    "a space after >": CLEAN.replaceAll(">", "> "),
    "a final star": CLEAN.replace("TTGA", "TTGA*").replace("GGCA", "GGCA\n*"),
  }),
)("a file with %s gives the clean records", (_, text) =>
  expect(readFasta(fileWith(text))).toStrictEqual(EXPECTED),
);

test("N is missing in DNA and RNA, and an amino acid in a protein", () => {
  expect(spelt(">a\nACGTNnRY-.ACGT\n>b\nACGU\n>masked\nNNX")).toEqual(["ACGT______ACGT", "ACGU", "___"]);
  expect(spelt(">a\nMNELXB-*KU*")).toEqual(["MNEL____KU"]);
  expect(spelt(">a\nGATN", { alphabet: "protein" })).toEqual(["GATN"]);
});

test("a sequence may lack its header, and a header its sequence", () => {
  expect(parseFasta("AC\nGT\n")).toEqual([{ id: "", observations: [..."ACGT"] }]);
  expect(spelt("MELK", { alphabet: "protein" })).toEqual(["MELK"]);
  expect(spelt(">a\n>b\nAC")).toEqual(["", "AC"]);
});

test("the records fit with no warning, and one state learns the letters' shares", async () => {
  const fit = await fitHmm(parseFasta(`${CLEAN}NN\n>empty`), { emissions: "categorical", states: 1 });
  expect(fit.warnings).toEqual([]);
  expect(fit.model.emissions.parameters[0].G).toBeCloseTo(4 / 12, 6);
});

test.each([
  ["", "holds no sequence"],
  ["@read\nACGT\n+\nIIII\n", "may be FASTQ"],
  [gzipSync(CLEAN), "compressed with gzip"],
  [">P1;CRAB\nalpha chain\nMDIT*", "PIR format"],
  ["LOCUS phage 48502 bp\n", "has no header"],
  [`My export\n${CLEAN}`, "line 1 is above the first header"],
  [">a\nACGT>b\nACGT", 'line 2: ">" is no code for a nucleotide. A header must start its own line.'],
  [">a\nACGTACGTACGT\nACQT", 'line 3: "Q" is no code for a nucleotide'],
  [">a\n40 40 38", 'line 2: "4" is no code'],
  [">a\nMKVHW", "could be nucleotides or amino acids"],
  [`>a\nMELKPQRSEELL\n>b\n${"ACGT".repeat(8)}`, "line 3: this sequence seems to be nucleotides"],
])("bad input %# is named", (content, message) =>
  expect(() => readFasta(fileWith(content))).toThrow(message),
);
