import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { plot } from "../../src";
import { draw } from "../../src/display/draw";
import { startLab, watchedPage } from "../support/lab";
import { folderWith, notebookOf, trellium } from "../support/machine";
import { carried, chainOf, office } from "../support/models";

const line = { type: "scatter", y: [1, 3, 2] };
const box = { type: "rect", x0: 0, x1: 1, y0: 1, y1: 2 };
const drawn = (data, layout) => plot.figure({ data, layout: { yaxis: { range: [0, 4] }, ...layout } });

const STOPS = {
  "fewer arrows": [1, 2, 3].map((upTo) => plot.trellis(office, carried, { upTo })),
  "fewer traces and shapes": [
    [[1]],
    [
      [0.5, 0.5],
      [1, 0],
    ],
    [
      [0, 1, 0],
      [0, 0, 1],
      [0.5, 0.25, 0.25],
    ],
  ].map((rows) => plot.transitions(chainOf(rows))),
  "attributes that only some have": [
    drawn([{ ...line, text: ["a", "b", "c"], mode: "text", line: { dash: "dot" } }], {
      title: "One",
      shapes: [{ ...box, fillcolor: "red" }],
    }),
    drawn([line], { shapes: [box, box], annotations: [{ text: "here", x: 0.5, y: 2, font: { size: 30 } }] }),
    drawn([{ type: "bar", y: [2, 1] }, line], {
      xaxis: { title: "x" },
      annotations: [{ text: "there", x: 1, y: 1 }],
    }),
  ],
  "other axes": [
    drawn([line], { xaxis: { range: [-5, 5] } }),
    drawn([{ ...line, x: ["a", "b", "c"] }]),
    drawn([{ ...line, x: [10, 20, 40] }], { yaxis: { type: "log" } }),
    drawn([line, { ...line, y: [7, 9, 8], yaxis: "y2" }], { yaxis2: { overlaying: "y", side: "right" } }),
  ],
  "other kinds of figure": [
    plot.heatmap({ a: { x: 0.2, y: 0.8 } }),
    plot.bars({ a: 0.3, b: 0.7 }, { yRange: [0, 1] }),
    plot.lines({ a: [1, 2], b: [2, 1] }, { yRange: [0, 3], marks: [{ x: 0, y: 1, label: "m" }] }),
  ],
};

/** Runs in the page: all that shows in a figure, and where. */
function looks(root) {
  return [...root.querySelectorAll(".main-svg :is(path, text, image)")]
    .filter((part) => !part.closest("defs, .slider-container") && part.getBoundingClientRect().width > 0)
    .map((part) => {
      const { fill, stroke, strokeDasharray, fontSize } = getComputedStyle(part);
      const [{ x, y, width, height }, origin] = [part, root].map((each) => each.getBoundingClientRect());
      const style = [part.textContent, fill, stroke, strokeDasharray, fontSize].join(" ");
      return { style, box: [x - origin.x, y - origin.y, width, height] };
    });
}

/** The parts that only one of two figures has. plotly.js rounds a legend's margin to a whole pixel, up or down. */
function unmatched(ours, theirs) {
  const left = [...theirs];
  const extra = ours.filter(({ style, box }) => {
    const twin = left.findIndex(
      (part) => part.style === style && part.box.every((at, k) => Math.abs(at - box[k]) < 1.5),
    );
    return twin < 0 || !left.splice(twin, 1);
  });
  return [...extra, ...left];
}

const sliderOver = (figures) =>
  plot.slider({ label: "k", values: [...figures.keys()], start: 1 }, (k) => figures[k]);

/** The slider, and then each of its figures alone, with the same size and a rail that does nothing. */
function outputsOf(figures) {
  const slid = sliderOver(figures);
  const {
    height,
    margin,
    sliders: [rail],
  } = slid.layout;
  const sliders = [{ ...rail, steps: rail.steps.map(({ label }) => ({ label, method: "skip" })) }];
  const alone = figures.map(({ data, layout }) =>
    plot.figure({ data, layout: { ...layout, height, margin, sliders } }),
  );
  return [slid, ...alone].map((figure) => ({
    output_type: "display_data",
    metadata: {},
    data: draw(figure),
  }));
}

const cells = Object.values(STOPS).map((figures) => ({
  cell_type: "code",
  source: "1",
  execution_count: 1,
  outputs: outputsOf(figures),
}));
const folder = folderWith({ "sliders.ipynb": notebookOf(...cells) });

const PLACES = {
  async "on the site"() {
    const out = folderWith();
    trellium(["build", folder, "--out", out]);
    return pathToFileURL(join(out, "sliders.html")).href;
  },
  "in Lab": async (context) => (await startLab(context, folder)).at("/lab/tree/sliders.ipynb"),
};

test.for(Object.keys(PLACES))(
  "%s, each stop of a slider, reached from either side, is that figure alone",
  async (place, context) => {
    const { page, problems } = await watchedPage(context, { viewport: { width: 1200, height: 12_000 } });
    await page.goto(await PLACES[place](context));
    const plots = page.locator(".js-plotly-plot:has(.slider-rail-touch-rect)");
    await expect
      .poll(() => plots.count(), { timeout: 60_000 })
      .toBe(cells.flatMap(({ outputs }) => outputs).length);
    let first = 0;
    for (const [name, { length }] of Object.entries(STOPS)) {
      const stops = [...Array(length).keys()];
      for (const stop of [...stops, ...stops.toReversed(), length - 1]) {
        const rail = await plots.nth(first).locator(".slider-rail-touch-rect").boundingBox();
        await page.mouse.click(
          rail.x + 10 + ((rail.width - 20) * stop) / (length - 1),
          rail.y + rail.height / 2,
        );
        await page.mouse.move(0, 0);
        const alone = await plots.nth(first + 1 + stop).evaluate(looks);
        expect(alone.length).toBeGreaterThan(2);
        await expect
          .poll(async () => unmatched(await plots.nth(first).evaluate(looks), alone), {
            message: `${name}, stop ${stop}`,
            timeout: 10_000,
          })
          .toEqual([]);
      }
      first += 1 + length;
    }
    expect(problems).toEqual([]);
  },
);

test("in plain plotly.js too, a frame leaves none of the last one's arrows behind", async (context) => {
  const { page } = await watchedPage(context);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("plotly.js-dist-min") });
  const arrows = await page.evaluate(async (figure) => {
    const drawn = await Plotly.newPlot(document.body.appendChild(document.createElement("div")), figure);
    const counts = [];
    for (const stop of [2, 1, 0, 1, 2]) {
      await Plotly.animate(drawn, ...figure.layout.sliders[0].steps[stop].args);
      counts.push(drawn.querySelectorAll(".annotation-arrow-g").length);
    }
    return counts;
  }, sliderOver(STOPS["fewer arrows"]));
  expect(arrows).toEqual([2, 1, 0, 1, 2]);
});
