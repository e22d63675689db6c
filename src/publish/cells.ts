// A notebook's cells as HTML, for its page and its slides alike.
import { stripVTControlCharacters } from "node:util";
import MarkdownIt from "markdown-it";
import { plainText } from "../explain/plain-text";
import { withoutRemoteContent, type StoredFigure } from "../figures/stored";
import { hasTag, textOf, type Cell, type Output } from "../files/notebook";
import { CONTROLS, PLOTLY } from "../notebook/mime";
import { codeBlock } from "./code";
import { keepingFormulas, newTypesetter } from "./formulas";
import { escape, folded, sanitised } from "./html";
import { imageOf, resolveLinks, type Place } from "./links";

export interface Heading {
  readonly level: number;
  readonly id: string;
  readonly text: string;
}

/** A stretch of prose, for the contents and for search. */
export interface Passage {
  readonly heading?: Heading;
  text: string;
}

const MOST_SLIDE_LINES = 8;

const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.linkify.set({ fuzzyLink: false });
markdown.renderer.rules.fence = (tokens, k) => codeBlock(tokens[k].content, tokens[k].info.trim());

/** Jupyter Book writes its tags with a hyphen, and nbconvert's users often with an underscore. */
export const isTagged = (cell: Cell, tag: string): boolean =>
  hasTag(cell, tag) || hasTag(cell, tag.replace("-", "_"));

/** Renders the cells of one notebook, in order, and notes their prose in `passages`. */
export class CellRenderer {
  readonly passages: Passage[] = [{ text: "" }];
  private readonly typeset: (element: Element) => void;

  constructor(
    private readonly place: Place,
    private readonly language: string,
  ) {
    this.typeset = newTypesetter(place.warn);
  }

  /** On a slide, the code behind a figure or a derivation is folded away, and so is long code with a result. */
  render(cell: Cell): { page: string; slide: string } {
    if (isTagged(cell, "remove-cell")) return { page: "", slide: "" };
    const { source_hidden, outputs_hidden } = cell.metadata?.jupyter ?? {};
    const input = isTagged(cell, "remove-input") ? "" : this.input(cell);
    const outputs = isTagged(cell, "remove-output") ? [] : (cell.outputs ?? []);
    const output = outputs.map((each) => this.output(each)).join("\n");
    const foldedAs = (summary: string, html: string, isFolded?: boolean): string =>
      isFolded && html ? folded(summary, html) : html;
    const whole = (isInputFolded?: boolean): string => {
      if (hasTag(cell, "check")) return folded("Check and hint", input + output);
      if (isTagged(cell, "hide-cell")) return folded("Show", input + output);
      if (hasTag(cell, "answer") && !input.startsWith("<details")) return folded("Answer", input + output);
      const summary = cell.cell_type === "code" ? "Code" : "Show";
      return (
        foldedAs(summary, input, isInputFolded) +
        foldedAs("Output", output, outputs_hidden || isTagged(cell, "hide-output"))
      );
    };
    const isHidden = source_hidden || isTagged(cell, "hide-input");
    const isDrawn = outputs.some(({ data }) => data?.[PLOTLY] || data?.["text/markdown"]);
    const isLong = outputs.length > 0 && textOf(cell.source).split("\n").length > MOST_SLIDE_LINES;
    return { page: whole(isHidden), slide: whole(isHidden || isDrawn || isLong) };
  }

  private input(cell: Cell): string {
    const source = textOf(cell.source);
    if (source.trim() === "") return "";
    if (cell.cell_type === "markdown") return this.prose(toHtml(source), cell);
    this.note(source);
    return cell.cell_type === "code" ? codeBlock(source, this.language) : plain(source);
  }

  private output({ output_type, name, text, traceback = [], data = {} }: Output): string {
    if (output_type === "stream") return plain(text, name === "stderr");
    if (output_type === "error") return plain([traceback].flat().join("\n"), true);
    const fallback = textOf(data?.["text/plain"]);
    if (data?.[PLOTLY]) return figure(data[PLOTLY] as StoredFigure, fallback);
    if (data?.[CONTROLS])
      return `<p class="still">${escape(fallback.split("\n")[0])}. In Jupyter, you can change this.</p>`;
    // HTML that was only a script is empty once it is cleaned, and the next form stands in.
    const html = data?.["text/html"] && this.prose(textOf(data["text/html"]));
    if (html) return `<div class="output">${html}</div>`;
    if (data?.["text/markdown"])
      return `<div class="working">${this.prose(toHtml(textOf(data["text/markdown"])))}</div>`;
    if (data?.["text/latex"])
      return `<div class="working">${this.prose(`<p>${escape(textOf(data["text/latex"]))}</p>`)}</div>`;
    const image = imageOf(data, this.place);
    return image ? `<p><img src="${image}" alt="${escape(fallback)}"></p>` : plain(fallback);
  }

  /** Cleans and typesets HTML. That of a `cell` also gives headings and text to search. */
  private prose(html: string, cell?: Cell): string {
    const body = sanitised(html);
    resolveLinks(body, this.place, cell?.attachments);
    for (const child of cell ? body.children : []) {
      const text = readable(child.textContent ?? "");
      if (/^H\d$/.test(child.tagName)) this.passages.push({ heading: this.anchor(child, text), text: "" });
      else this.note(text);
    }
    this.typeset(body);
    return body.textContent?.trim() || body.querySelector("img, svg, hr, audio, video, a")
      ? body.innerHTML.trim()
      : "";
  }

  /** The id is Jupyter's, so that a link to a heading works in both. */
  private anchor(element: Element, text: string): Heading {
    let id = (element.textContent ?? "").trim().replaceAll(" ", "-");
    while (this.passages.some(({ heading }) => heading?.id === id)) id += "-";
    element.id = id;
    return { level: Number(element.tagName[1]), id, text };
  }

  private note(text: string): void {
    this.passages[this.passages.length - 1].text += `${text.replace(/\s+/g, " ").trim()}\n`;
  }
}

const toHtml = (source: string): string => keepingFormulas(source, (text) => markdown.render(text));

const readable = (text: string): string =>
  text.replace(/\$\$?([^$]+)\$\$?(?!\d)/g, (_, tex) => plainText(tex));

function plain(text: unknown, isError = false): string {
  const shown = stripVTControlCharacters(textOf(text)).trimEnd();
  return shown && `<pre class="output${isError ? " error" : ""}"><samp>${escape(shown)}</samp></pre>`;
}

/** browser/figures.ts draws it. In JSON, < can be written so that it closes no tag. */
function figure(stored: StoredFigure, title: string): string {
  const json = JSON.stringify(withoutRemoteContent(stored)).replaceAll("<", "\\u003c");
  return `<figure class="plot" aria-label="${escape(title || "Figure")}"><script type="application/json">${json}</script></figure>`;
}
