import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { themed } from "../../src/figures/base/stored";
import { watchedPage } from "../support/lab";
import { gallery } from "../support/networks";

/** Runs in the page. The figure is drawn at another width first, as when a window is resized. */
async function measured([json, width]) {
  const { data, layout } = JSON.parse(json);
  const holder = document.body.appendChild(document.createElement("div"));
  await Plotly.newPlot(holder, data, { ...layout, width: 500 });
  await Plotly.relayout(holder, { width });
  const all = (selector) => [...holder.querySelectorAll(selector)];
  const boxes = (selector) => all(selector).map((element) => element.getBoundingClientRect().toJSON());
  const inks = all(".bartext").map((text) => getComputedStyle(text).fill);
  return { nodes: boxes(".shapelayer path"), labels: boxes(".bartext"), inks };
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const holds = (a, b) => a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;

test.for(["plotly.js-dist-min", "plotly.js-cartesian-dist-min"])(
  "with %s, names stay in their nodes, apart, legible and in the theme's ink",
  async (bundle, context) => {
    const { page, problems } = await watchedPage(context);
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve(bundle) });
    for (const [name, figure] of Object.entries(await gallery()))
      for (const [width, dark, ink, least] of [
        [800, false, "rgb(34, 34, 34)", 15],
        [360, true, "rgb(230, 230, 230)", 8],
      ] as const) {
        const json = JSON.stringify(themed(figure, dark));
        const { nodes, labels, inks } = await page.evaluate(measured, [json, width]);
        const where = `${name} at ${width}`;
        expect([...new Set(inks)], where).toEqual([ink]);
        expect(nodes, where).toHaveLength(figure.layout.shapes.length);
        nodes.forEach((node, k) => expect(holds(node, labels[k]), where).toBe(true));
        for (const label of labels) {
          expect(
            labels.filter((other) => overlap(label, other)),
            where,
          ).toEqual([label]);
          expect(label.height, where).toBeGreaterThanOrEqual(least);
        }
      }
    expect(problems).toEqual([]);
  },
);
