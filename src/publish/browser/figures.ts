import type { StoredFigure } from "../../figures/stored";
import { heightOf, PlotView, type Plotly as PlotlyModule } from "../../views/plot";

/** A page with a figure loads plotly.js before this script. */
declare const Plotly: PlotlyModule;

export class FigureView {
  private readonly figure: StoredFigure;
  private readonly plot = document.createElement("div");
  private readonly view: PlotView;

  constructor(readonly frame: HTMLElement) {
    this.figure = JSON.parse(frame.querySelector("script")?.textContent ?? "");
    this.view = new PlotView(Plotly, frame.appendChild(this.plot), frame);
  }

  get height(): number {
    return heightOf(this.figure);
  }

  /** Lays the figure out `width` wide, and shows it `scale` times that size. */
  draw(width: number, scale: number, dark: boolean): Promise<unknown> {
    this.plot.style.cssText = `width: ${width}px; transform: scale(${scale})`;
    this.frame.style.height = `${this.height * scale}px`;
    return this.view.draw(this.figure, { width, dark });
  }
}

export function figuresOnPage(): FigureView[] {
  return [...document.querySelectorAll<HTMLElement>("figure.plot:has(> script)")].map(
    (frame) => new FigureView(frame),
  );
}
