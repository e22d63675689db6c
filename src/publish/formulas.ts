// Formulas as Jupyter finds them: set aside while Markdown is read, and typeset wherever they stand in text.
import katex from "katex";
import { escape, parsed } from "./html";

const DISPLAY = String.raw`\$\$(?<dollars>(?:\\[^]|[^\\])+?)\$\$|(?<block>\\begin\{(?<name>[a-z]+\*?)\}[^]*?\\end\{\k<name>\})`;
const BRACKETS = String.raw`\\\\?\[(?<square>[^]+?)\\\\?\]|\\\\?\((?<round>[^]+?)\\\\?\)`;
/** It stays within a paragraph and out of code, and "$5 or $10" is no formula. */
const INLINE = String.raw`\$(?<inline>(?:\\.|[^\\$\n\x60]|\n(?!\n))+)\$(?!\d)`;
const ESCAPED_DOLLAR = String.raw`\\\$`;
const CODE = String.raw`(?<code>(?<fence>\x60+|~{3,})[^]*?\k<fence>)`;

/** In Markdown, \[ is a plain bracket, and it takes \\[ to open a formula. */
const IN_MARKDOWN = new RegExp(
  [CODE, ESCAPED_DOLLAR, DISPLAY, BRACKETS.replaceAll("?\\", "\\"), INLINE].join("|"),
  "g",
);
const IN_TEXT = new RegExp([ESCAPED_DOLLAR, DISPLAY, BRACKETS, INLINE].join("|"), "g");

/** Applies `toHtml` to Markdown, without letting it read the _ and * of a formula as emphasis. */
export function keepingFormulas(markdown: string, toHtml: (markdown: string) => string): string {
  const formulas: string[] = [];
  const marked = markdown.replace(IN_MARKDOWN, (found, code) => code ?? `@@${formulas.push(found) - 1}@@`);
  return toHtml(marked).replace(/@@(\d+)@@/g, (found, place) => escape(formulas[place] ?? found));
}

/** A typesetter for one notebook, in which a \newcommand lasts from cell to cell. */
export function newTypesetter(warn: (warning: string) => void): (element: Element) => void {
  const options = { macros: {}, globalGroup: true, strict: false };

  function formula({ groups = {} }: RegExpExecArray): string {
    const display = groups.dollars ?? groups.block ?? groups.square;
    const tex = display ?? groups.inline ?? groups.round;
    if (tex === undefined) return "$";
    try {
      return katex.renderToString(tex, { ...options, displayMode: display !== undefined });
    } catch (error) {
      warn(`a formula can't be typeset. ${(error as Error).message}`);
      return `<code class="katex-error">${escape(tex)}</code>`;
    }
  }

  function typesetText(node: ChildNode): void {
    const text = node.textContent ?? "";
    let [html, end] = ["", 0];
    for (const match of text.matchAll(IN_TEXT)) {
      html += escape(text.slice(end, match.index)) + formula(match);
      end = match.index + match[0].length;
    }
    if (end > 0) node.replaceWith(parsed(html + escape(text.slice(end))));
  }

  return function typeset(element) {
    for (const node of [...element.childNodes]) {
      if (node.nodeType === node.TEXT_NODE) typesetText(node);
      else if (!/^(pre|code|svg|math)$/i.test(node.nodeName)) typeset(node as Element);
    }
  };
}
