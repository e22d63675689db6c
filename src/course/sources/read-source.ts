import type { Notebook } from "../../formats/notebook/cells";
import { readNotebook } from "../../formats/notebook/ipynb";
import { readText } from "../../formats/text";

/** A page's source. The front page's may be a Markdown file, which counts as a notebook of one cell. */
export function readSource(file: string): Notebook {
  if (!file.endsWith(".md")) return readNotebook(file);
  return { nbformat: 4, cells: [{ cell_type: "markdown", source: readText(file) }] };
}
