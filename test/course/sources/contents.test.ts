import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { buildSite } from "../../../dist/src/course/site/build-site";
import { folderWith, notebookOf } from "../../support/machine";

const text = (source, metadata = {}) => ({ cell_type: "markdown", source, metadata });
const code = (source, metadata) => ({ cell_type: "code", source, metadata, outputs: [], execution_count: 1 });
const asking = (publish, notebook) =>
  JSON.stringify({ ...JSON.parse(notebook), metadata: { trellium: { publish } } });

function built(files) {
  const out = folderWith();
  const { warnings } = buildSite(folderWith(files), { out });
  const read = (path) => readFileSync(join(out, path), "utf8");
  const links = (path, within) =>
    [...new JSDOM(read(path)).window.document.querySelectorAll(`${within} a[href]`)].map(({ href }) => href);
  return { warnings, read, links, names: readdirSync(out, { recursive: true }).join() };
}

test("nothing folded is in the search, the contents or the front page", () => {
  const { read, links } = built({
    "a.ipynb": notebookOf(
      text("# Title\n\n<details><summary>Hint</summary>\n\n## secret1\n\nsecret2\n\n</details>\n\nOpening."),
      text("## secret3\n\nsecret4", { tags: ["answer"] }),
      text(
        "- asked <details>secret5</details>\n- <span hidden>secret6</span>\n\n<details open>plain</details>",
      ),
      ...["check", "answer", "hide-cell", "hide_input"].map((tag) => code("secret7", { tags: [tag] })),
      code("secret8", { jupyter: { source_hidden: true } }),
      code("visible", { tags: ["hide-output"] }),
      text("## Part"),
    ),
  });
  expect(new Set(read("a.html").match(/secret\d/g)).size).toBe(8);
  expect(read("index.html") + read("assets/passages.js")).not.toContain("secret");
  expect(read("index.html")).toContain("<p>Opening.</p>");
  expect(read("assets/passages.js")).toMatch(/asked.*plain.*visible/);
  expect(links("a.html", ".contents")).toEqual(["a.html", "about:blank#Part"]);
});

test("notebooks of answers are left out by name, and lessons in subfolders are not", () => {
  const answers = ["solutions/1", "week/Answer Key/1", "hw_answers_2", "ExerciseSolutions", "1장 정답/1"];
  const lessons = ["03-solutions-of-equations", "question-answering", "resolution", "week/1"];
  const { warnings, links, names } = built(
    Object.fromEntries([
      ...answers.map((name) => [`${name}.ipynb`, notebookOf("neverRun()")]),
      ...lessons.map((name) => [`${name}.ipynb`, notebookOf()]),
    ]),
  );
  expect(links("index.html", ".lessons")).toEqual(lessons.map((name) => `${name}.html`));
  expect(warnings).toHaveLength(answers.length);
  for (const name of answers) {
    expect(names).not.toContain(name);
    expect(warnings).toContainEqual(expect.stringMatching(`${name}.ipynb .* left out`));
  }
});

test("linked answers are published but not listed, and metadata overrules the name", () => {
  const { warnings, links, read, names } = built({
    "a.ipynb": notebookOf(text("[key](answers/a.ipynb) [exam](exam.ipynb)")),
    "answers/a.ipynb": notebookOf(text("# secret")),
    "exam.ipynb": asking(false, notebookOf()),
    "exact-solutions.ipynb": asking(true, notebookOf()),
  });
  expect(links("a.html", "article")).toEqual(["answers/a.html"]);
  expect(read("answers/a.html")).toContain("secret");
  expect(read("a.html") + read("index.html") + read("assets/passages.js")).not.toContain("secret");
  expect(links("index.html", ".lessons")).toEqual(["a.html", "exact-solutions.html"]);
  expect(names).not.toContain("exam");
  expect(warnings).toEqual(
    ["its link is gone", "A page links to it", "as its metadata asks"].map((part) =>
      expect.stringContaining(part),
    ),
  );
});

test("a folder of nothing but answers is published", () => {
  const { warnings, links } = built({ "hw-solutions.ipynb": notebookOf() });
  expect([warnings, links("index.html", ".lessons")]).toEqual([[], ["hw-solutions.html"]]);
});
