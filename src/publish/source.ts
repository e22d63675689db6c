import type { Notebook } from "../files/cells";
import { readNotebook } from "../files/notebook";
import { readText } from "../files/text";

/** A page's source. The front page's may be a Markdown file, which counts as a notebook of one cell. */
export function readSource(file: string): Notebook {
  if (!file.endsWith(".md")) return readNotebook(file);
  return { nbformat: 4, cells: [{ cell_type: "markdown", source: readText(file) }] };
}
