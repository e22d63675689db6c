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
