import type { StoredFigure } from "../../figures/base/stored";
import { figureHeight, PlotView, type Look, type Plotly as PlotlyModule } from "../../cells/views/plot";

/** plotly.js is loaded before any figure is drawn. */
declare const Plotly: PlotlyModule;

export class FigureView {
  readonly figure: StoredFigure;
  /** Aborted when the figure gets a `trellium-dispose` event. */
  readonly signal: AbortSignal;
  private readonly plot = document.createElement("div");
  private readonly view: PlotView;

  constructor(readonly frame: HTMLElement) {
    this.figure = JSON.parse(frame.querySelector("script")?.textContent ?? "");
    this.view = new PlotView(Plotly, frame.appendChild(this.plot), frame);
    const life = new AbortController();
    this.signal = life.signal;
    frame.addEventListener("trellium-dispose", () => life.abort());
    this.signal.addEventListener("abort", () => this.view.dispose());
  }

  /** Lays `figure` out as `look` says, and shows it `scale` times that size. */
  draw(figure: StoredFigure, look: Look, scale = 1): Promise<unknown> {
    const height = figureHeight(figure);
    this.plot.style.cssText = `width: ${look.width}px; height: ${height}px; transform: scale(${scale})`;
    return this.view.draw(figure, look);
  }
}

/** Calls `draw` for the figures that are here now, and for each later one that sends a `trellium-figure` event. */
export function eachFigure(draw: (view: FigureView) => void): void {
  function start(frame: HTMLElement): void {
    if (!frame.querySelector(":scope > div")) draw(new FigureView(frame));
  }
  document.querySelectorAll<HTMLElement>("figure.plot:has(> script)").forEach(start);
  document.addEventListener("trellium-figure", ({ target }) => start(target as HTMLElement));
}
