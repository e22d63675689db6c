import type { IRenderMime } from "@jupyterlab/rendermime-interfaces";
import { Widget } from "@lumino/widgets";
import { themed, withoutRemoteContent, type StoredFigure } from "../../src/figures/base/stored";
import { FIGURE_WIDTH, PLOTLY, SNAPSHOT } from "../../src/display/mime";
import { figureHeight, PlotView, type Plotly } from "../../src/cells/views/plot";
import { beforeSaving, sleep } from "./saving";

type PlotlyFigure = Parameters<Plotly["toImage"]>[0];

/** While a control is being dragged, each picture is replaced before it is worth a snapshot. */
const SNAPSHOT_DELAY_MILLISECONDS = 500;

let loading: Promise<Plotly> | undefined;

/** plotly.js is most of this extension's size, so it loads with the first figure. */
function loadPlotly(): Promise<Plotly> {
  return (loading ??= import("plotly.js-dist-min").then(
    (module) => (module as unknown as { default: Plotly }).default,
  ));
}

/** Draws a plotly figure in the current theme, and stores a picture of it for viewers without plotly.js. */
export class FigureRenderer extends Widget implements IRenderMime.IRenderer {
  private readonly plot = this.node.appendChild(document.createElement("div"));
  private readonly resizes = new ResizeObserver(
    () => this.plot.clientWidth !== this.width && void this.draw(),
  );
  /** Jupyter hides the page for one frame when its theme changes. */
  private readonly themeChanges = new MutationObserver(() => requestAnimationFrame(() => void this.draw()));
  private figure?: StoredFigure;
  private json = "";
  private width = 0;
  private model?: IRenderMime.IMimeModel;
  private view?: PlotView;

  constructor() {
    super();
    this.addClass("trellium-figure");
    this.plot.style.maxWidth = `${FIGURE_WIDTH}px`;
    this.resizes.observe(this.plot);
    this.themeChanges.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  }

  async renderModel(model: IRenderMime.IMimeModel): Promise<void> {
    const stored = model.data[PLOTLY] as unknown as StoredFigure;
    const figure = model.trusted ? stored : withoutRemoteContent(stored);
    this.model = model;
    if (!model.data[SNAPSHOT]) void beforeSaving(this, this.storeSnapshot(model, figure));
    // Storing the snapshot brings us here again, and must not undo the reader's zoom.
    const json = JSON.stringify(figure);
    if (json === this.json) return;
    this.json = json;
    this.figure = figure;
    this.plot.style.minHeight = `${figureHeight(figure)}px`;
    await this.draw();
  }

  override dispose(): void {
    this.model = undefined;
    this.resizes.disconnect();
    this.themeChanges.disconnect();
    this.view?.dispose();
    super.dispose();
  }

  private async draw(): Promise<void> {
    // A cell that is hidden or far off the screen has no width. It is drawn when it gets one.
    this.width = this.plot.clientWidth;
    if (!this.figure || this.width === 0) return;
    const plotly = await loadPlotly();
    if (this.isDisposed) return;
    this.view ??= new PlotView(plotly, this.plot, this.node);
    await this.view.draw(this.figure, {
      width: Number(this.figure.layout?.width ?? this.width),
      dark: document.body.dataset.jpThemeLight === "false",
    });
  }

  private async storeSnapshot(model: IRenderMime.IMimeModel, figure: StoredFigure): Promise<void> {
    await sleep(SNAPSHOT_DELAY_MILLISECONDS);
    if (this.model !== model) return;
    const plotly = await loadPlotly();
    const light = structuredClone(themed(figure, false)) as PlotlyFigure;
    const url = await plotly.toImage(light, {
      format: "png",
      width: Number(figure.layout?.width ?? FIGURE_WIDTH),
      height: figureHeight(figure),
    });
    if (this.model === model) model.setData({ data: { ...model.data, [SNAPSHOT]: url.split(",")[1] } });
  }
}
