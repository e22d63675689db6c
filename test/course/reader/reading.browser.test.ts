// Searching a site, and projecting and printing its slides.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { buildSite } from "../../../dist/src/course/site/build-site";
import { watchedPage } from "../../support/lab";
import { folderWith, notebookOf } from "../../support/machine";

const numbers = (count) => Array.from({ length: count }, (_, k) => k + 1);
const lines = (count, line) => numbers(count).map(line).join("\n");
const text = (source, slide_type = "slide") => ({
  cell_type: "markdown",
  source,
  metadata: { slideshow: { slide_type } },
});
const code = (source, ...outputs) => ({ cell_type: "code", source, outputs, execution_count: 1 });
const PLOT = { data: [{ y: [1, 3, 2] }], layout: { title: { text: "Plot" } } };

const CELLS = [
  text(`## List\n\n${lines(40, (k) => `${k}. item ${k}`)}\n41. The naïve Baum–Welch “step” doesn’t stop`),
  text("Say $x^2$.", "notes"),
  text(`## Table\n\n| head |\n|-|\n${lines(30, (k) => `| row ${k} |`)}`),
  text("## Code"),
  code(lines(40, (k) => `f(() => ${k});`)),
  text("## Output"),
  code("print()", { output_type: "stream", name: "stdout", text: lines(50, (k) => `line ${k}`) }),
  text("## Figure"),
  code(
    lines(30, (k) => `draw(${k});`),
    {
      output_type: "display_data",
      data: { "application/vnd.plotly.v1+json": PLOT },
    },
  ),
];
// Code that can be edited is never cut, so most of these tests are of a still site.
const site = folderWith();
buildSite(folderWith({ "a.ipynb": notebookOf(...CELLS) }), { out: site, slides: true, still: true });

async function opened(context, name) {
  const { page, problems } = await watchedPage(context, { viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(20_000);
  await page.goto(pathToFileURL(join(site, name)).href);
  if (name.includes("slides")) await page.locator(".reveal.ready").waitFor();
  return { page, problems };
}

test("search ignores punctuation, leads to the line, and is there after Back", async (context) => {
  const { page, problems } = await opened(context, "search.html");
  const counts = {
    "=>": 1,
    "(": 3,
    '"step naive"': 0,
    '"naive baum"': 1,
    "doesn't - step?": 1,
    "baum-welch": 1,
  };
  for (const [query, count] of Object.entries(counts)) {
    await page.getByRole("searchbox").fill(query);
    expect(await page.locator(".results li").count(), query).toBe(count);
  }
  expect(await page.locator("mark").textContent()).toBe("Baum–Welch");
  await page.locator(".results a").click();
  await page.waitForURL(/a\.html#/);
  const { y } = await page.getByText("The naïve").boundingBox();
  expect(y).toBeGreaterThan(0);
  expect(y).toBeLessThan(200);
  await page.goBack();
  expect(await page.getByRole("status").textContent()).toBe("1 passage with “baum-welch”");
  expect(problems).toEqual([]);
});

test("long lists, tables, code and output go on to further slides, which print a page each", async (context) => {
  const { page, problems } = await opened(context, "a.slides.html");
  const all = async (selector) => (await page.locator(selector).allTextContents()).join("");
  expect(await all("tbody td")).toBe(lines(30, (k) => `row ${k}`).replaceAll("\n", ""));
  expect(await all("pre.output")).toBe(lines(50, (k) => `line ${k}`));
  expect(await all(".sheet > pre.code")).toBe(`${CELLS[4].source}print()`);
  expect(await page.locator("thead").count()).toBe(await page.locator("table").count());
  const starts = await page.$$eval("ol", (lists) =>
    lists.map((ol) => [ol.start, ol.children[0].textContent]),
  );
  expect(starts.length).toBeGreaterThan(2);
  for (const [start, first] of starts) expect(first).toBe(`item ${start}`);
  const pages = (await page.pdf({ preferCSSPageSize: true })).toString("latin1").match(/\/Type \/Page\b/g);
  expect(pages.length).toBe(await page.locator(".sheet").count());

  const [notes] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("s")]);
  await notes.locator(".speaker-controls-notes math").waitFor();
  expect((await notes.locator(".speaker-controls-notes .value").innerText()).match(/2/g)).toHaveLength(1);
  expect(problems).toEqual([]);
});

test("unfolded code scrolls by the keys, and shrinks nothing", async (context) => {
  const { page } = await opened(context, "a.slides.html");
  await page.keyboard.press("End");
  const sheet = page.locator(".present > .sheet");
  const { width } = await sheet.boundingBox();
  await sheet.locator("summary").click();
  await page.keyboard.press("ArrowDown");
  expect(await sheet.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(100);
  expect((await sheet.boundingBox()).width).toBe(width);
});

test("a cell that runs keeps its code whole, its button beside it, and its mark on all its output", async (context) => {
  const out = join(site, "live");
  buildSite(folderWith({ "a.ipynb": notebookOf(...CELLS) }), { out, slides: true });
  const { page } = await opened(context, "live/a.slides.html");
  const count = (selector) => page.locator(selector).count();
  expect(await count("pre[data-code]")).toBe(3);
  expect(await count('.sheet:has([data-code="4"]):has([data-bar="4"])')).toBe(1);
  for (const k of [6, 8])
    expect(
      await count(`.sheet:has([data-code="${k}"]):has([data-bar="${k}"]):has([data-output="${k}"])`),
    ).toBe(1);
  expect(await count('pre.output[data-output="6"]')).toBeGreaterThan(2);
  expect(await count("pre.output:not([data-output])")).toBe(0);
  await page.emulateMedia({ media: "print" });
  const heights = await page.$$eval(".sheet:has([data-output])", (all) =>
    all.map((each) => each.scrollHeight),
  );
  expect(Math.max(...heights)).toBeLessThanOrEqual(680);
});

test.for(["a.html", "a.slides.html"])(
  "%s draws a figure that comes later, and lets it go",
  async (name, context) => {
    const { page, problems } = await opened(context, name);
    await page.keyboard.press("End");
    const title = page.locator("figure .gtitle");
    const { height } = await title.boundingBox();
    await page.$eval("figure", (saved) => {
      const fresh = saved.cloneNode(false);
      fresh.append(saved.querySelector("script"));
      saved.dispatchEvent(new Event("trellium-dispose"));
      saved.replaceWith(fresh);
      fresh.dispatchEvent(new Event("trellium-figure", { bubbles: true }));
    });
    expect((await title.boundingBox()).height).toBeCloseTo(height, 0);
    await page.locator("figure").dispatchEvent("trellium-dispose");
    await page.setViewportSize({ width: 500, height: 720 });
    await page.emulateMedia({ colorScheme: "dark" });
    await page.waitForTimeout(200);
    expect([await title.count(), problems]).toEqual([0, []]);
  },
);
