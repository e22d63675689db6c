// One output as HTML: a saved one when the site is built, and a fresh one in the reader's browser.
import stripAnsi from "strip-ansi";
import { CONTROLS, PLOTLY } from "../../display/mime";
import { withoutRemoteContent, type StoredFigure } from "../../figures/base/stored";
import { hasTag, joinText, type Cell, type Output } from "../../formats/notebook/cells";
import { joinStreams, overwrite } from "../../formats/notebook/streams";
import { escape } from "./html";

const MERMAID = "text/vnd.mermaid";

export interface OutputTools {
  /** These two clean and typeset. They give "" if nothing is left. */
  html(html: string): string;
  markdown(source: string): string;
  /** The address of the bundle's image, if it has one. */
  image(bundle: Record<string, unknown>): string | undefined;
  /** What to say beside the saved values of controls. */
  readonly controlsNote: string;
}

/** A single element, or "". */
export function outputHtml(
  { output_type, name, text, traceback = [], data = {}, metadata }: Output,
  tools: OutputTools,
): string {
  if (output_type === "stream") return plain(text, name === "stderr");
  if (output_type === "error") return plain([traceback].flat().join("\n"), true);
  const fallback = joinText(data?.["text/plain"]);
  if (data?.[PLOTLY]) return figure(data[PLOTLY] as StoredFigure, fallback);
  if (data?.[CONTROLS])
    return `<p class="still">${escape(fallback.split("\n")[0])}. ${tools.controlsNote}</p>`;
  // HTML that was only a script is empty once it is cleaned, and the next form stands in.
  const html = data?.["text/html"] && tools.html(joinText(data["text/html"]));
  if (html) return `<div class="output">${html}</div>`;
  if (data?.["text/markdown"])
    return `<div class="working">${tools.markdown(joinText(data["text/markdown"]))}</div>`;
  if (data?.["text/latex"])
    return `<div class="working">${tools.html(`<p>${escape(joinText(data["text/latex"]))}</p>`)}</div>`;
  const image = data && tools.image(data);
  if (image) return `<p><img src="${image}" alt="${escape(fallback)}"${sizeAttributes(data, metadata)}></p>`;
  if (data?.[MERMAID])
    return `<div class="output">${tools.markdown(`~~~~mermaid\n${joinText(data[MERMAID])}\n~~~~`)}</div>`;
  const json = data?.["application/json"];
  return plain(json === undefined ? fallback : JSON.stringify(json, null, 2));
}

/** The attributes for an image's width and height. A "retina" plot has twice the pixels that it should cover. */
function sizeAttributes(data: object, metadata: Output["metadata"]): string {
  const type = Object.keys(data).find((each) => each.startsWith("image/") && metadata?.[each]);
  const size = (type ? metadata?.[type] : metadata) as Record<string, unknown> | undefined;
  return ["width", "height"]
    .map((side) => (Number(size?.[side]) > 0 ? ` ${side}="${Number(size?.[side])}"` : ""))
    .join("");
}

export function plain(text: unknown, isError = false): string {
  const shown = overwrite(stripAnsi(joinText(text))).trimEnd();
  return shown && `<pre class="output${isError ? " error" : ""}"><samp>${escape(shown)}</samp></pre>`;
}

/** reader/figures.ts draws it. In JSON, < can be written so that it closes no tag. */
function figure(stored: StoredFigure, title: string): string {
  const json = JSON.stringify(withoutRemoteContent(stored)).replaceAll("<", "\\u003c");
  return `<figure class="plot" aria-label="${escape(title || "Figure")}"><script type="application/json">${json}</script></figure>`;
}

/** Without those that the cell's tags remove. */
export function shownOutputs(cell: Cell): Output[] {
  const outputs = hasTag(cell, "remove-output") ? [] : (cell.outputs ?? []);
  return joinStreams(outputs.filter(({ name }) => !hasTag(cell, `remove-${name}`)));
}
