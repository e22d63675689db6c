import { IRenderMimeRegistry } from "@jupyterlab/rendermime";
import { CONTROLS, FIGURE, PLOTLY } from "../../src/display/mime";
import { ControlsRenderer } from "./controls";
import { FigureRenderer } from "./figure";
import { patientSaving } from "./saving";

/** Ahead of HTML, images and text, which an output carries for front ends without this extension. */
const RANK = 1;

/** The part of JupyterFrontEnd that we need. */
interface App {
  readonly docRegistry: { addWidgetExtension(kind: string, extension: typeof patientSaving): void };
}

function activate(app: App, registry: IRenderMimeRegistry): void {
  app.docRegistry.addWidgetExtension("Notebook", patientSaving);
  // Python plotly's extension keeps its own figures: it is either here already, or replaces ours when it starts.
  const figures = registry.getFactory(PLOTLY) ? [FIGURE] : [FIGURE, PLOTLY];
  // Both are safe in an untrusted notebook: neither runs anything from the file, nor asks the network for anything.
  for (const [place, type] of figures.entries()) {
    registry.addFactory(
      { safe: true, mimeTypes: [type], createRenderer: () => new FigureRenderer() },
      RANK + place,
    );
  }
  registry.addFactory(
    { safe: true, mimeTypes: [CONTROLS], createRenderer: () => new ControlsRenderer() },
    RANK,
  );
}

export default {
  id: "trellium-jupyterlab:renderers",
  description: "Draws Trellium's figures and controls.",
  autoStart: true,
  requires: [IRenderMimeRegistry],
  activate,
};
