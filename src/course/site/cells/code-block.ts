import highlighter from "highlight.js/lib/common";
import { escape } from "../../markup/html";

/** A block of code, coloured if its language is known. */
export function codeBlock(code: string, language: string): string {
  const text = code.replace(/\n$/, "");
  const html = highlighter.getLanguage(language)
    ? highlighter.highlight(text, { language }).value
    : escape(text);
  return `<pre class="code"><code${language === "mermaid" ? ' class="language-mermaid"' : ""}>${html}</code></pre>`;
}
