// Loads what it takes to draw an output.
import type { Loader } from "./draw";
import { element } from "./elements";
import { assetUrl, part } from "./parts";

export const drawing = (): Promise<typeof import("./draw")> => part("draw");

export const loader: Loader = {
  typeset() {
    if (!document.querySelector('link[href$="katex.min.css"]'))
      document.head.prepend(element("link", { rel: "stylesheet", href: assetUrl("katex/katex.min.css") }));
    return part("typeset");
  },
  async plotly(withAllTraces) {
    const has = (name: string): boolean =>
      document.querySelector(`script[defer][src$="${name}.js"]`) !== null;
    const name = withAllTraces ? "all-traces.min" : "plotly.min";
    if (!has("all-traces.min") && !has(name) && (withAllTraces || !("Plotly" in window))) await part(name);
  },
};
