import type { Browser, Page } from "playwright-core";
import { withoutRemoteContent, type StoredFigure } from "../../src/figures/base/stored";
import { HEIGHT } from "../../src/figures/base/theme";
import type { Output } from "../../src/formats/notebook/cells";
import { FIGURE_WIDTH, PLOTLY, SNAPSHOT } from "../../src/display/mime";
import { findChrome, launchChrome } from "./browser";
import { comparableLines } from "./compare";

declare const Plotly: { toImage(figure: unknown, options: object): Promise<string> };

/** Adds a PNG to each figure, drawn by plotly.js in a real browser, which starts only if it is needed. */
export class Snapshots {
  /** Why some figures have no snapshot. */
  problem?: string;
  private browser?: Browser;
  private page?: Promise<Page>;

  /** A figure that is among the `earlier` outputs keeps its picture, so other fonts change no file. */
  async addTo(outputs: readonly Output[], earlier: readonly Output[]): Promise<void> {
    const cacheKey = (output: Output): string => comparableLines([output]).join("\n");
    const known = new Map(
      earlier
        .filter(({ data }) => data?.[PLOTLY] && data[SNAPSHOT])
        .map((output) => [cacheKey(output), output.data?.[SNAPSHOT]]),
    );
    for (const output of outputs) {
      const { data } = output;
      if (!data?.[PLOTLY] || data[SNAPSHOT]) continue;
      const png = known.get(cacheKey(output)) ?? (await this.take(data[PLOTLY] as StoredFigure));
      if (png) data[SNAPSHOT] = png;
    }
  }

  async close(): Promise<void> {
    await this.browser?.close();
  }

  private async take(figure: StoredFigure): Promise<string | undefined> {
    const options = {
      format: "png",
      width: figure.layout?.width ?? FIGURE_WIDTH,
      height: figure.layout?.height ?? HEIGHT,
    };
    try {
      const page = await (this.page ??= this.open());
      const url = await page.evaluate(([json, options]) => Plotly.toImage(JSON.parse(json), options), [
        JSON.stringify(withoutRemoteContent(figure)),
        options,
      ] as const);
      return url.split(",")[1];
    } catch (error) {
      this.problem = (error as Error).message.split("\n")[0];
    }
  }

  private async open(): Promise<Page> {
    const chrome = findChrome();
    if (!chrome)
      throw new Error("no Chrome, Chromium or Edge was found. Install one, or name it in TRELLIUM_CHROME.");
    this.browser = await launchChrome(chrome);
    const page = await this.browser.newPage({ offline: true });
    await page.addScriptTag({ path: require.resolve("plotly.js-dist-min") });
    return page;
  }
}
