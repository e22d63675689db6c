import { themed, type StoredFigure } from "../../figures/stored";
import { CONFIG, HEIGHT } from "../../figures/theme";

/** A page with a figure loads plotly.js before this script. */
declare const Plotly: typeof import("plotly.js-dist-min");

export class FigureView {
  private readonly figure: StoredFigure;
  private readonly plot = document.createElement("div");
  private isDrawn = false;

  constructor(readonly frame: HTMLElement) {
    this.figure = JSON.parse(frame.querySelector("script")?.textContent ?? "");
    frame.append(this.plot);
  }

  get height(): number {
    return Number(this.figure.layout?.height) || HEIGHT;
  }

  /** Lays the figure out `width` wide, and shows it `scale` times that size. A slider stays where it is. */
  draw(width: number, scale: number, dark: boolean): Promise<unknown> {
    // plotly.js writes into the figure that it is given.
    const { data, layout = {}, frames } = structuredClone(themed(this.figure, dark));
    this.plot.style.cssText = `width: ${width}px; transform: scale(${scale})`;
    this.frame.style.height = `${this.height * scale}px`;
    if (this.isDrawn) return Plotly.relayout(this.plot, { width, template: layout.template } as never);
    this.isDrawn = true;
    // On a touch screen, a drag must scroll the page.
    const dragmode = matchMedia("(pointer: coarse)").matches ? false : layout.dragmode;
    const sized = { ...layout, dragmode, width, height: this.height };
    return Plotly.newPlot(this.plot, { data, layout: sized, frames, config: CONFIG } as never).then(() =>
      this.takeKeys(),
    );
  }

  /** plotly.js's slider knows only the mouse. */
  private takeKeys(): void {
    type Slider = { active?: number; steps: { method?: string; args: [string[], object] }[] };
    const sliderOf = (): Slider | undefined =>
      (this.plot as { layout?: { sliders?: Slider[] } }).layout?.sliders?.[0];
    if (sliderOf()?.steps?.[0]?.method !== "animate") return;
    this.frame.tabIndex = 0;
    this.frame.ariaLabel += ". The left and right arrow keys move its slider.";
    this.frame.addEventListener("keydown", (event) => {
      const { active = 0, steps } = sliderOf() as Slider;
      const step = steps[active + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN)];
      if (!step) return;
      event.stopPropagation();
      // A quick second key press cuts the first animation short, which is no fault.
      Plotly.animate(this.plot, ...step.args).catch(() => undefined);
    });
  }
}

export function figuresOnPage(): FigureView[] {
  return [...document.querySelectorAll<HTMLElement>("figure.plot:has(> script)")].map(
    (frame) => new FigureView(frame),
  );
}
