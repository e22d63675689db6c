import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { notebookJson } from "../../../src/formats/notebook/ipynb";
import { need } from "../../support/machine";

// What Jupyter's server does with the JSON that a browser sends it.
const SAVE = `import json, nbformat, sys
print(json.dumps([nbformat.v4.writes(nbformat.v4.reads(each)) + "\\n" for each in json.load(sys.stdin)]))`;

const unit = fc.constantFrom(...'a9"\\ é비😀\uffff\n\r\v\f\x1c\x1d\x1e\x1f\x7f\x85\u2028\u2029\0\t');
const word = fc.oneof(fc.string({ unit }), fc.nat(12).map(String));
const text = fc.oneof(word, fc.array(word));
const numbers = fc.array(
  fc.oneof(fc.double(), fc.double({ min: 1e-8, max: 1 }), fc.constantFrom(1e-7, 1e21, 1e20, 1e-5, -1e-4, -0)),
);
const json = fc.dictionary(word, fc.oneof(text, numbers, fc.jsonValue()));
const types = ["text/plain", "image/svg+xml", "image/png", "application/javascript", "application/x+json"];
const bundle = fc.record({
  ...Object.fromEntries(types.map((type) => [type, text])),
  "application/json": json,
});
const output = fc.oneof(
  fc.record({ output_type: fc.constant("stream"), text }),
  fc.record({ output_type: fc.constant("display_data"), data: bundle, metadata: json }),
  fc.record({ output_type: fc.constant("error"), traceback: fc.array(word) }),
);
const metadata = fc.record({ trusted: fc.boolean(), signature: word, other: json });
const cell = fc.oneof(
  fc.record({
    cell_type: fc.constant("code"),
    source: text,
    metadata,
    outputs: fc.array(output, { maxLength: 3 }),
  }),
  fc.record({
    cell_type: fc.constant("markdown"),
    source: text,
    metadata,
    attachments: fc.record({ a: bundle }),
  }),
);

test("a notebook is written as nbformat writes it, to the byte", (context) => {
  const python = join(dirname(need(context, "jupyter-lab")), "python");
  const notebooks = fc.sample(fc.record({ cells: fc.array(cell), metadata, nbformat: fc.constant(4) }), 100);
  const input = JSON.stringify(notebooks.map((notebook) => JSON.stringify(notebook)));
  const theirs = JSON.parse(
    execFileSync(python, ["-c", SAVE], { input, encoding: "utf8", maxBuffer: 2 ** 26 }),
  );
  notebooks.forEach((notebook, k) => expect(notebookJson(notebook)).toBe(theirs[k]));
});
