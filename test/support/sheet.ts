// A small sheet with every kind of cell, and ways to hand it in.
import { readCsv } from "../../src";
import { notebookOf } from "./machine";

export const code = (id, source, ...tags) => ({
  id,
  cell_type: "code",
  source,
  metadata: { tags },
  execution_count: null,
  outputs: [],
});
export const CELLS = [
  { id: "title", cell_type: "markdown", source: "# Sums\n\n![A picture](my%20picture.svg)" },
  code(
    "start",
    'import { checkAnswer, readCsv } from "trellium";\nimport { twice } from "./helpers";\nconst xs = readCsv("data/xs.csv").numbers("x");',
  ),
  code(
    "secret",
    'import { key } from "./marking-aid";\nconst probe = 5;\nconst SECRET = 31337;\nfunction square(x: number) { return x * x; }',
    "remove-cell",
  ),
  code("one", "const sum = 0;", "exercise"),
  code("check-one", 'checkAnswer({ answer: () => sum, expected: twice(3), hint: "Add them." });', "check"),
  {
    id: "answer-one",
    cell_type: "markdown",
    source: "```ts\nconst sum = xs[0] + xs[1] + xs[2];\n```",
    metadata: { tags: ["answer"] },
  },
  code("two", "function square(x: number) { return x; }", "exercise"),
  code("answer-two", "function square(x: number) { return x ** 2; }", "answer"),
  code("shown", "console.log(square(111));"),
  code(
    "check-two",
    'checkAnswer({ answer: () => square(2), expected: 4, hint: "Multiply.", points: 0.5 });',
    "check",
  ),
  code(
    "hidden",
    `const right = readCsv("data/right.csv").numbers("y")[0] + key + SECRET - 31337;
checkAnswer({ answer: () => square(probe), expected: right, hint: "Any x.", points: 2 });
checkAnswer({ inputs: [-3], answer: (x) => square(x), expected: (x) => x * x, hint: "Signs." });`,
    "hidden-check",
  ),
  code("three", "const seen = new Map();", "exercise"),
  code(
    "check-three",
    'checkAnswer({ answer: () => seen, expected: new Map([["a", [NaN]]]), hint: "h" });',
    "check",
  ),
];
export const COURSE = {
  "hw.ipynb": notebookOf(...CELLS),
  "helpers.ts": "export const twice = (x: number) => 2 * x;",
  "marking-aid.ts": "export const key = 1;",
  "my picture.svg": "<svg/>",
  "data/xs.csv": "x\n1\n2\n3\n",
  "data/right.csv": "y\n24\n",
  "data/README.md": "Made up.",
  "solutions/hw.ipynb": notebookOf("const SECRET = 1"),
};

const RIGHT = {
  one: "const sum = 6;",
  two: "const square = (x) => x * x;",
  three: 'const seen = new Map([["a", [NaN]]]);',
};
/** The handout with these cells changed. Null deletes one, and a list adds cells after it. */
export function handedIn(changes, alter = (cell) => cell) {
  const kept = CELLS.filter(({ metadata }) => !/answer|hidden|remove/.test(metadata?.tags));
  const cells = kept.flatMap((cell) => {
    const change = { ...RIGHT, ...changes }[cell.id];
    const [source, ...added] = [change === undefined ? cell.source : change].flat();
    return [
      ...(source === null ? [] : [{ ...cell, source }]),
      ...added.map((each, k) => code(`${cell.id}${k}`, each)),
    ];
  });
  return notebookOf(...cells.map(alter));
}

export const text = (source, ...tags) => ({ cell_type: "markdown", source, metadata: { tags } });

/** Each row of a table of marks, as text, by its student. */
export function marksIn(folder) {
  const table = readCsv(`${folder}/marks.csv`, { missing: [] });
  const [students, ...columns] = table.columns.map((column) => table.labels(column, { exact: true }));
  return Object.fromEntries(
    students.map((name, row) => [
      name,
      columns
        .map((column) => column[row])
        .join(" ")
        .trim(),
    ]),
  );
}
