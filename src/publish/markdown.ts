import MarkdownIt from "markdown-it";
import { keepingFormulas } from "./formulas";

/** Gives a function from Markdown to HTML that is not yet cleaned or typeset. `codeBlock` draws fenced code. */
export function markdownRenderer(
  codeBlock?: (code: string, language: string) => string,
): (source: string) => string {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  markdown.linkify.set({ fuzzyLink: false });
  if (codeBlock)
    markdown.renderer.rules.fence = (tokens, k) => codeBlock(tokens[k].content, tokens[k].info.trim());
  return (source) => keepingFormulas(source, (text) => markdown.render(text));
}
