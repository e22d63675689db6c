import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readConll, readConllu, writeConll, writeConllu } from "../../src";
import { fileWith } from "../support/machine";

const row = (id, form) => [id, form, ...Array(8).fill("_")].join("\t");
const SENTENCE = [
  "# text = we're #1",
  row("0.1", "_"),
  row("1-2", "we're"),
  row(1, "we"),
  row(2, "'re"),
  row(3, "#1"),
  row("3.1", "_"),
  "",
  "",
].join("\n");

test("ranges, empty nodes and comments are no words, and are written back after retagging", () => {
  const sentences = readConllu(fileWith(SENTENCE.replaceAll("\n", "\r\n")));
  expect(sentences.map((words) => words.map(({ form }) => form))).toEqual([["we", "'re", "#1"]]);
  const path = fileWith("");
  writeConllu(
    sentences.map((words) => words.map((word) => ({ ...word, upos: "_" }))),
    path,
  );
  expect(readFileSync(path, "utf8")).toBe(SENTENCE);
});

test("column files take spaces or tabs, skip -DOCSTART-, and keep a # token", () => {
  const sentences = readConll(fileWith("-DOCSTART- -X- O O\n\n#  SYM \nNew York\tNNP\n \n\n5\t CD"), {
    columns: ["form", "pos"],
  });
  expect(sentences).toEqual([
    [
      { form: "#", pos: "SYM" },
      { form: "New York", pos: "NNP" },
    ],
    [{ form: "5", pos: "CD" }],
  ]);
});

test.each([
  [
    () => readConll(fileWith("a X\nb\n"), { columns: ["form", "pos"] }),
    "line 2 has 1 field, but columns names 2",
  ],
  [
    () => readConllu(fileWith(`# c\n${row(1, "a").replaceAll("\t", " ")}`)),
    "line 2 has 1 field, but CoNLL-U has 10",
  ],
  [() => readConllu(fileWith(`${row(1, "a")}\n${row(1, "b")}`)), /line 2 .*blank line missing/],
  [() => readConllu(fileWith(row(1, ""))), "line 1 has an empty FORM"],
  [() => writeConll([[{ form: "a\tb" }]], fileWith(""), { columns: ["form"] }), "sentence 0, token 0"],
  [() => writeConllu([[{ lemma: "a" }]], fileWith("")), "undefined for form"],
])("a bad line or token is named: %s", (call, message) => expect(call).toThrow(message));

test("spaces at the end of a CoNLL-U line are no part of its last field", () => {
  const [[word]] = readConllu(fileWith("1\tNew York\t_\tPROPN\t_\t_\t0\troot\t_\tSpaceAfter=No  \n\n"));
  expect([word.form, word.misc]).toEqual(["New York", "SpaceAfter=No"]);
});

const fieldsIn = (text, ...columns) =>
  readConll(fileWith(text), { columns }).map((tokens) =>
    tokens.map((token) => Object.values(token).join("|")),
  );

test.each([
  "# id = 1",
  "# id=1",
  "# text = a b",
  "# newdoc id = a",
  "## first",
  "## the first sentence",
  "## s-1\t<a:LC> b",
  "## columns : CHAR\tNE_TAG",
  "# a note of five words",
  "####",
])("%j above a sentence is a comment, whatever the number of columns", (comment) => {
  for (const separator of [" ", "\t"])
    for (const more of [[], ["x"], ["x", "y"]]) {
      const lines = ["a", "b"].map((form) => [form, ...more, "O"]);
      const text = lines.map((fields) => `${comment}\n${fields.join(separator)}\n\n`).join("");
      expect(fieldsIn(text, "form", ...more, "tag")).toEqual(lines.map((fields) => [fields.join("|")]));
    }
});

test.each([
  ["#\tSYM", "#|SYM"],
  ["# noun", "#|noun"],
  ["## O", "##|O"],
  ["##ing\tO", "##ing|O"],
  ["#rain\tO", "#rain|O"],
  ["# 1\tNUM", "# 1|NUM"],
  [" \tO", " |O"],
  ["New York\t\tLOC", "New York|LOC"],
  ["\tNew York\tLOC\t", "New York|LOC"],
])("%j is a token", (line, fields) =>
  expect(fieldsIn(`${line}\na\tO\nb\tnoun\n`, "form", "tag")).toEqual([[fields, "a|O", "b|noun"]]),
);

test("a field between tabs is never split at its space to make up the number", () => {
  const read = (line) => fieldsIn(`a\tX\tO\nb\tX\tO\n${line}\n`, "form", "pos", "tag")[0][2];
  expect(read("New York\t\tLOC")).toBe("New York||LOC");
  expect(() => read("New York\tLOC")).toThrow("line 3 has 2 fields");
  expect(() => fieldsIn("a\tO\nb\tO\nNew York\t\n", "form", "tag")).toThrow("line 3 has 1 field");
  expect(() => fieldsIn("a\tO\nb\t \n", "form", "tag")).toThrow("line 2 has 1 field");
});

test("a # that lacks a field, or a comment inside a sentence, is not passed over", () => {
  expect(() => fieldsIn("# O\na X O\n", "form", "pos", "tag")).toThrow("line 1 has 2 fields");
  expect(() => fieldsIn("a X Y O\n# id = 2\n", "a", "b", "c", "d")).toThrow(/line 2 .*blank line missing/);
});

const PLUS = "# global.columns = ID FORM PARSEME:MWE\n# text = a\n1\tgive\t1:VPC\n2\tup\t1\n\n";
const SECOND = "# text = b\n1-2\twe're\t*\n1\twe\t*\n2\t're\t*\n\n";

test("CoNLL-U Plus has the fields that it names, and is written back with them", () => {
  const [sentences, path] = [readConllu(fileWith(PLUS + SECOND)), fileWith("")];
  expect(Object.entries(sentences[0][0])).toEqual([
    ["id", "1"],
    ["form", "give"],
    ["parseme:mwe", "1:VPC"],
  ]);
  writeConllu(sentences, path);
  expect(readFileSync(path, "utf8")).toBe(PLUS + SECOND);
  writeConllu([sentences[1].map((word) => ({ ...word, upos: "X" }))], path);
  expect(readFileSync(path, "utf8")).toBe(
    "# global.columns = ID FORM PARSEME:MWE UPOS\n# text = b\n1-2\twe're\t*\t_\n1\twe\t*\tX\n2\t're\t*\tX\n\n",
  );
  expect(() => readConllu(fileWith(`${PLUS}1\ta\n`))).toThrow("2 fields, but global.columns names 3");
});

test("CoNLL-U Plus needs no ID", () =>
  expect(readConllu(fileWith("# global.columns = FORM NE\n# c\n#\tO\na\tO\n"))).toMatchObject([
    [{ form: "#" }, { form: "a", ne: "O" }],
  ]));
