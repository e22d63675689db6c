import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { notebookOf } from "../../support/machine";
import { ran, siteOf } from "../../support/site";

const pageOf = ({ out }) => readFileSync(join(out, "a.html"), "utf8");
const filesHolding = ({ out }, text) =>
  readdirSync(out, { recursive: true }).filter(
    (name) => statSync(join(out, name)).isFile() && readFileSync(join(out, name)).includes(text),
  );

test.for([
  ['import { readFileSync } from "node:fs"', /imports node:fs.*readText/],
  ['const _ = require("lodash")', /imports lodash/],
  ['await import("./mine")', /imports \.\/mine/],
  ["process.env.HOME", /uses process/],
  ["namespace A { export const b = 1 }", /namespace/],
  ["hidden + 1", /uses hidden from cell 1, which is tagged remove-cell. Tag that cell hide-cell/],
])("a page with the cell %s stays still, and says why", ([source, reason]) => {
  const site = siteOf([ran("const hidden = 1", ["remove-cell"]), source]);
  expect(site.warnings).toEqual([expect.stringMatching(reason)]);
  expect(site.warnings[0]).toContain("a.ipynb, cell 2");
  expect(pageOf(site)).toContain("This page is still, because");
  expect(pageOf(site)).not.toContain("live.js");
});

test("a notebook in another language stays still, and the rest of its course runs", () => {
  const site = siteOf(["1"], { "b.ipynb": notebookOf(ran("print(1)")).replace('"typescript"', '"python"') });
  expect(site.warnings).toEqual([expect.stringMatching(/b\.ipynb.*its code is in python/)]);
  expect(pageOf(site)).toContain("live.js");
});

test("what only looks like Node is no obstacle", () => {
  const cells = [
    "const process = [1]",
    'import type { Stats } from "node:fs"; process.length; "require(\'x\')"',
  ];
  const site = siteOf([...cells, ran("let = =", ["raises-exception"]), ran("Buffer", ["skip-execution"])]);
  expect(site.warnings).toEqual([]);
  expect(pageOf(site)).toContain("live.js");
});

test.for([false, true])("what a tag removes is in no file of the site (still: %s)", (still) => {
  const printed = (name) => ({ outputs: [{ output_type: "stream", name, text: "Ahab's answer" }] });
  const cells = [
    ran('readCsv("key.csv") // Ahab\'s answer', ["remove-cell"], printed("stdout")),
    { cell_type: "markdown", source: "## Ahab's answer", metadata: { tags: ["remove_cell"] } },
    ran("1", ["remove-output"], printed("stdout")),
    ran("2", ["remove-stderr"], printed("stderr")),
  ];
  const site = siteOf(cells, { "key.csv": "x\n1" }, { still, slides: true });
  expect([filesHolding(site, "Ahab"), site.data]).toEqual([[], []]);
});

test("only the data that cells name is published", () => {
  const names = ["data/a.csv", "data/b.txt", "runs/1.csv", "runs/2.csv", "marks.csv", "out.csv", ".secret"];
  const cells = [
    'readCsv("./data/a.csv"); readText("data/" + name + ".txt"); readCsv(`runs/${k}.csv`)',
    'writeCsv(rows, "out.csv"); readCsv("out.csv"); `${anything}`; "a" + b; `${a}/${b}`',
    'readText(".secret")',
  ];
  const site = siteOf(cells, Object.fromEntries(names.map((name) => [name, name])));
  expect(site.data).toEqual(names.slice(0, 4));
  expect(site.warnings).toEqual([expect.stringMatching(/cell 3.*\.secret is hidden/)]);
});

test("a still site carries nothing that runs cells", () => {
  const site = siteOf(["process.exit"], {}, { still: true });
  expect(site.warnings).toEqual([]);
  expect(
    readdirSync(join(site.out, "assets")).filter((name) => /live|worker|checker|plotly/.test(name)),
  ).toEqual([]);
});

test("a figure that the small plotly.js can't draw gets the whole", () => {
  const showing = (type) => [
    ran("1", [], {
      outputs: [
        { output_type: "display_data", data: { "application/vnd.plotly.v1+json": { data: [{ type }] } } },
      ],
    }),
  ];
  expect(pageOf(siteOf(showing("heatmap")))).toContain("assets/plotly.min.js");
  expect(pageOf(siteOf(showing("surface")))).toContain("assets/all-traces.min.js");
});
