// Random runs of a reader in two tabs and a lecturer who keeps changing the lesson, against a plain model:
// a Map from each cell's name to its text, and a list of all that was ever typed.
import fc from "fast-check";
import { expect } from "vitest";
import { ran } from "./site";

const READER = ["type", "type", "type", "append", "add", "resetCell", "reset", "undo", "reload", "download"];
const LECTURER = ["rename", "move", "insert", "rewrite", "replace", "remove"];

export const runsOf = (length) =>
  fc.record({
    ids: fc.constantFrom("lasting", "lasting", "none", "numbered"),
    steps: fc.array(
      fc.record({
        action: fc.constantFrom(...READER, ...READER, ...LECTURER),
        tab: fc.nat(1),
        choice: fc.noBias(fc.nat(999)),
      }),
      { minLength: length, maxLength: length },
    ),
  });

class Lecturer {
  path = "01-sheet.ipynb";
  root = "/a/course/1/";
  parts = ["a", "b", "x", "c", "y"].map((name) => ({ name, id: name, value: 0, isExercise: name > "w" }));
  changes = 0;

  constructor(readonly ids) {}

  change(action, choice) {
    const [n, k] = [++this.changes, choice % this.parts.length];
    const part = this.parts[k];
    if (action === "rename") this.path = `${n + 1}-sheet.ipynb`;
    if (action === "move") this.root = `/a/course/${n + 1}/`;
    if (action === "insert") this.parts.splice(k, 0, { name: `new${n}`, id: `new${n}`, value: 0 });
    if (action === "rewrite" || action === "replace") part.value = n;
    if (action === "replace") part.id = `${part.name}-${n}`;
    // Without lasting ids, nothing tells a cell that was removed for another from one that was rewritten.
    if (action === "remove" && !part.isExercise && this.ids === "lasting") this.parts.splice(k, 1);
  }

  /** `names` are those of the code cells, of which a check has none. */
  edition() {
    const cells = this.parts.flatMap(({ name, id, value, isExercise }) => {
      const code = ran(`const ${name} = ${value}`, isExercise ? ["exercise"] : [], { id });
      if (!isExercise) return [code];
      const check = ran(`checkAnswer({ answer: () => ${name}, expected: 1 })`, ["check"], { id: `${name}?` });
      return [{ cell_type: "markdown", id: `ask-${name}`, source: `Find ${name}.` }, code, check];
    });
    const all = [{ cell_type: "markdown", id: "title", source: "# Sheet" }, ...cells];
    const idOf = ({ id }, k) => ({ lasting: id, numbered: String(k) })[this.ids];
    return {
      path: this.path,
      root: this.root,
      cells: all.map((cell, k) => ({ ...cell, id: idOf(cell, k) })),
      names: this.parts.flatMap(({ name, isExercise }) => (isExercise ? [name, undefined] : [name])),
    };
  }
}

const isTyped = (text) => text.startsWith("// typed");

/**
 * `world.publish(edition)` builds the site, and `world.open(k, edition)` loads it in the kth tab.
 * A tab's `cells()` gives each one's `text`, and whether it `isOwn`.
 */
export async function followRun({ ids, steps }, world) {
  const [lecturer, texts, everTyped, tabs] = [new Lecturer(ids), new Map(), [], []];
  let edition = lecturer.edition();
  const open = async (k) => (tabs[k] = { names: edition.names, page: await world.open(k, edition) });
  await world.publish(edition);
  for (const k of [0, 1]) await open(k);

  /** One of the reader's own cells is known by its text. */
  async function namesIn({ names, page }) {
    const lessons = [...names];
    const nameOf = (text) => [...texts].find(([, each]) => each === text)?.[0];
    return (await page.cells()).map(({ text, isOwn }) => (isOwn ? nameOf(text) : lessons.shift()));
  }

  async function act(tab, action, choice, n) {
    const [{ page }, names] = [tab, await namesIn(tab)];
    const fit = [...names.keys()].filter((k) => (/type|add/.test(action) ? names[k] : texts.has(names[k])));
    const k = fit[choice % fit.length];
    const write = (name, text) => (texts.set(name, text), everTyped.push(text), text);
    const { undo } = tab;
    if (action !== "download") tab.undo = undefined;
    if (action === "type")
      await page.type(k, write(names[k], `// typed ${n}: ${"abc".repeat(n % 4)}${n}${n};`));
    if (action === "append" && fit.length) await page.type(k, write(names[k], `${texts.get(names[k])} `));
    if (action === "add") await page.add(k, write(`own${n}`, `// typed ${n} in my cell;`));
    if ((action === "reset" && texts.size) || (action === "resetCell" && fit.length)) {
      tab.undo = [...texts].filter(([name]) => action === "reset" || name === names[k]);
      for (const [name] of tab.undo) texts.delete(name);
      await (action === "reset" ? page.reset() : page.resetCell(k));
    }
    if (action === "undo" && undo) {
      for (const [name, text] of undo) texts.set(name, text);
      await page.undo();
    }
    if (action === "download") {
      const saved = (await page.download()).map(({ source }) => String(source));
      expect(saved.filter(isTyped).sort()).toEqual([...texts.values()].sort());
    }
  }

  async function verify(tab) {
    const cells = await tab.page.cells();
    const shown = cells.map(({ text }) => text).filter(isTyped);
    expect(shown.sort(), "each text is on the page once").toEqual([...texts.values()].sort());
    const inLesson = cells
      .filter(({ isOwn }) => !isOwn)
      .map(({ text }) => (isTyped(text) ? text : undefined));
    expect(inLesson, "and in its cell").toEqual(tab.names.map((name) => texts.get(name)));
  }

  for (const [n, { action, tab, choice }] of steps.entries()) {
    if (LECTURER.includes(action)) {
      lecturer.change(action, choice);
      await world.publish((edition = lecturer.edition()));
    } else if (action === "reload") await open(tab);
    else await act(tabs[tab], action, choice, n);
    for (const each of tabs) await world.settle(() => verify(each));
  }
  await verify(await open(0));
  const history = await tabs[0].page.history();
  expect(everTyped.filter((text) => !history.some((kept) => kept.startsWith(text)))).toEqual([]);
}
