import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  loadModel,
  readConll,
  readConllu,
  readCsv,
  saveModel,
  TrelliumError,
  writeConll,
  writeConllu,
  writeCsv,
} from "../../src";
import { EVERY_MODEL, VERSION_1 } from "../support/every-model";
import { fileWith } from "../support/machine";
import { uniformChain } from "../support/models";
import { SEEDED } from "../support/numbers";

const path = fileWith("");
const textOf = (units) =>
  fc
    .string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 6 })
    .filter((text) => text.trim() === text);
const word = textOf([..."a1#=_ ,;\"'비😀"]);
const sentences = fc.array(
  fc.array(fc.record({ form: word, lemma: word }, { noNullPrototype: true }), { minLength: 1, maxLength: 4 }),
  { maxLength: 4 },
);

test("CSV files round-trip", () => {
  const record = fc.record({
    text: fc.option(
      fc.string({
        unit: fc.constantFrom(..."a1 ,;\t\n\"'비😀=-+@", "NA", "NaN"),
        minLength: 1,
        maxLength: 4,
      }),
    ),
    number: fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)),
  });
  fc.assert(
    fc.property(fc.array(record, { minLength: 1 }), (records) => {
      writeCsv(records, path);
      const table = readCsv(path, { skipLines: [] });
      expect([table.labels("text", { exact: true }), table.numbers("number")]).toEqual([
        records.map(({ text }) => text),
        records.map(({ number }) => number),
      ]);
    }),
    SEEDED,
  );
});

test("CoNLL and CoNLL-U files round-trip", () => {
  fc.assert(
    fc.property(sentences, (written) => {
      writeConll(written, path, { columns: ["form", "lemma"] });
      expect(readConll(path, { columns: ["form", "lemma"] })).toEqual(written);
      writeConllu(written, path);
      expect(readConllu(path)).toMatchObject(written);
    }),
    SEEDED,
  );
});

test("a CoNLL file that is written reads back the same, whatever its fields", () => {
  const field = fc.string({ unit: fc.constantFrom("#", "## ", " ", " = ", "a", "O"), maxLength: 3 });
  const tokens = fc.array(fc.tuple(field, field, field), { minLength: 1, maxLength: 2 });
  let written = 0;
  fc.assert(
    fc.property(fc.array(tokens, { minLength: 1, maxLength: 2 }), fc.nat(2), (rows, more) => {
      const columns = ["form", "lemma", "tag"].slice(0, more + 1);
      const corpus = rows.map((sentence) =>
        sentence.map((fields) => Object.fromEntries(columns.map((column, k) => [column, fields[k]]))),
      );
      try {
        writeConll(corpus, path, { columns });
      } catch (error) {
        return void expect(error).toBeInstanceOf(TrelliumError);
      }
      written++;
      expect(readConll(path, { columns })).toEqual(corpus);
    }),
    { ...SEEDED, numRuns: 3000 },
  );
  expect(written).toBeGreaterThan(100);
});

test("a model file keeps any names", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.string({ unit: "binary" }), { minLength: 1 }), (states) => {
      saveModel(uniformChain(states), path);
      expect(loadModel(path).states).toEqual(states);
    }),
    SEEDED,
  );
});

const models = Object.entries(EVERY_MODEL).map(([name, [, ask]]) => [
  name,
  readFileSync(`${VERSION_1}/${name}.json`, "utf8"),
  () => ask(loadModel(path)),
]);

test.each([
  [
    "CSV",
    'id,day,x\na,2024-01-01,1.5\na,2024-01-03,"2"\nb,2024-01-01,\n',
    () => readCsv(path).sequences({ numbers: "x", id: "id", time: "day", gaps: "fill" }),
  ],
  ["CoNLL", "a X\nb Y\n\nc Z\n", () => readConll(path, { columns: ["form", "pos"] })],
  ["CoNLL-U", `# c\n1\ta${"\t_".repeat(8)}\n2\tb${"\t_".repeat(8)}\n\n`, () => readConllu(path)],
  ...models,
])("a mangled %s file gives a result or one of our errors", (_, original, read) => {
  const edit = fc.tuple(
    fc.nat(original.length),
    fc.nat(3),
    fc.constantFrom("", "0", "9", "-", "e9", ",", '"', "\n", "\t", "\0", "[]", "null", "],["),
  );
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      writeFileSync(
        path,
        edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), original),
      );
      let result;
      try {
        result = read();
      } catch (error) {
        return void expect(error).toBeInstanceOf(TrelliumError);
      }
      expect(result).not.toContain(NaN);
    }),
    { ...SEEDED, numRuns: 400 },
  );
});
