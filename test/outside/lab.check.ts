import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONTROLS, PLOTLY, SNAPSHOT } from "../../src/display/mime";
import { exported } from "../notebooks/exported";
import { chooseMenu, runAll, startLab, watchedPage } from "../support/lab";
import { folderWith, notebookOf } from "../support/machine";

const folder = folderWith();
const soon = (read) => expect.poll(read, { timeout: 15_000 });
let started;

/** Opens a new notebook in Lab, and runs it. */
async function run(context, name, ...cells) {
  const path = join(folder, `${name}.ipynb`);
  writeFileSync(path, notebookOf('import { explain, interact, plot, show } from "trellium";', ...cells));
  const { page, problems } = await watchedPage(context, { viewport: { width: 1200, height: 1400 } });
  const lab = await (started ??= startLab(context, folder));
  await page.goto(lab.at(`/lab/workspaces/${name}/tree/${name}.ipynb`));
  await runAll(page);
  context.onTestFinished(() => page.close());
  const unsaved = page.locator(".lm-TabBar-tab.jp-mod-dirty");
  async function save() {
    const saved = page.waitForResponse(
      (response) => response.request().method() === "PUT" && response.url().includes(".ipynb"),
    );
    await page.keyboard.press("Control+s");
    await saved;
    return JSON.parse(readFileSync(path, "utf8")).cells.flatMap(({ outputs }) => outputs);
  }
  return { page, problems, unsaved, save };
}

const shows = (page, text) => soon(() => page.locator(".jp-OutputArea").getByText(text).count()).toBe(1);

test("controls and their picture agree through a save, a move of the cell, Stop and a reload", async (context) => {
  const { page, problems, unsaved, save } = await run(
    context,
    "controls",
    `await interact({ k: { min: 0, max: 9, step: 1, value: 1.3 } }, async ({ k }) => {
      await new Promise((done) => setTimeout(done, k === 9 ? 1e6 : 200));
      while (k === 0);
      show(plot.bars({ k }, { title: "k is " + k + "." }));
      if (k === 5) console.log("one more output");
    });
    console.log("the end")`,
  );
  const slider = page.getByRole("slider", { name: "k" });
  await shows(page, "k is 1.3.");
  expect(await slider.inputValue()).toBe("1.3");

  await slider.press("ArrowRight");
  const [controls, picture] = await save();
  expect(controls.data[CONTROLS].controls[0].value).toBe(2);
  expect(picture.data[PLOTLY].layout.title.text).toBe("k is 2.");
  expect(picture.data[SNAPSHOT]).toMatch(/^iVBOR/);
  await page.waitForTimeout(1000);
  expect(await unsaved.count()).toBe(0);

  await chooseMenu(page, "Edit", "Move Cell Up");
  await soon(() => page.locator(".jp-Cell").first().getByRole("slider").count()).toBe(1);
  await slider.press("ArrowRight");
  await shows(page, "k is 3.");

  for (const endless of ["End", "Home"]) {
    await slider.press(endless);
    await page.getByText("TypeScript (Trellium) | Busy").waitFor();
    await chooseMenu(page, "Kernel", "Interrupt Kernel");
    await soon(() => slider.inputValue()).toBe("3");
    await shows(page, "k is 3.");
    await shows(page, "Stopped");
  }

  // The file has k = 2 and one picture, and the kernel has k = 5 and two.
  await slider.fill("5");
  await shows(page, "one more output");
  page.removeAllListeners("dialog").on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await slider.waitFor();
  await shows(page, "k is 5.");
  await shows(page, "one more output");
  expect(await slider.inputValue()).toBe("5");
  await slider.press("ArrowRight");
  await shows(page, "k is 6.");
  await shows(page, "the end");
  expect(await page.locator(".jp-OutputArea").getByText("one more output").count()).toBe(0);
  expect(problems).toEqual([]);
});

test("a slider that starts between two steps shows what is computed, and moves to the next", async (context) => {
  const { page } = await run(
    context,
    "steps",
    `interact({ p: { min: 0, max: 1, step: 0.1, value: 0.37 }, q: { min: 0.1, max: 0.7, value: 0.2 } }, ({ p, q }) => console.log("got", p, q, "."))`,
  );
  const [p, q] = ["p", "q"].map((name) => page.getByRole("slider", { name }));
  await shows(page, "got 0.37 0.2 .");
  expect([await p.inputValue(), await q.inputValue()]).toEqual(["0.37", "0.2"]);
  await p.press("ArrowLeft");
  await q.press("End");
  await shows(page, "got 0.3 0.7 .");
  expect(await page.locator(".trellium-controls label").allTextContents()).toEqual(["p0.3", "q0.7"]);
});

test("a figure's slider takes the keys, and keeps its place in another tab, width and theme", async (context) => {
  const { page, problems } = await run(
    context,
    "figure",
    `plot.slider({ label: "k", values: [1, 2, 3, 4] }, (k) => plot.bars({ k }, { title: "k is " + k + "." }))`,
  );
  const figure = page.locator(".trellium-figure");
  await shows(page, "k is 1.");
  const rail = await figure.locator(".slider-rail-touch-rect").boundingBox();
  await page.mouse.click(rail.x + rail.width - 10, rail.y + rail.height / 2);
  await shows(page, "k is 4.");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "k is 3.");

  await chooseMenu(page, "File", "New Launcher");
  await figure.waitFor({ state: "hidden" });
  await page.locator(".lm-TabBar-tab", { hasText: "figure.ipynb" }).click();
  await page.setViewportSize({ width: 900, height: 1400 });
  await soon(async () => (await figure.locator(".main-svg").first().boundingBox()).width).toBeLessThan(600);
  await chooseMenu(page, "Settings", "Theme", "JupyterLab Dark");
  await soon(() => figure.locator(".gtitle").evaluate((text) => text.style.fill)).toBe("rgb(230, 230, 230)");
  await shows(page, "k is 3.");
  await shows(page, "k = 3");

  await figure.focus();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await shows(page, "k is 2.");
  expect(problems).toEqual([]);
});

test("File → Export → HTML gives readable tables and derivations, sanitised or not", async (context) => {
  const { page } = await run(
    context,
    "export",
    '[{ state: "sun", p: 0.25 }]',
    "explain.logit(0.25)",
    "plot.bars({ sun: 1 })",
  );
  await page.locator(".trellium-figure .js-plotly-plot").waitFor();
  for (const isSanitised of [true, false]) {
    await chooseMenu(page, "File", "Save and Export Notebook As", "HTML");
    await page.getByRole("checkbox", { name: "Sanitize" }).setChecked(isSanitised);
    const downloads = new Promise((resolve) =>
      page.on("download", resolve).on("popup", (popup) => popup.on("download", resolve)),
    );
    await page.locator(".jp-Dialog .jp-mod-accept").click();
    const { outputs, tags, pictures } = exported(readFileSync(await (await downloads).path(), "utf8"));
    expect(outputs[0]).toMatch(/state\s*p\s*sun\s*0.25/);
    expect(outputs[1]).toContain("From the probability p = 0.25 to its logit");
    expect(tags).toEqual([]);
    expect(pictures).toBe(1);
  }
});
