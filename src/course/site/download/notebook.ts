import { readFileSync } from "node:fs";
import { hasTag, isRemoved, type Cell, type Notebook } from "../../../formats/notebook/cells";
import { notebookJson } from "../../../formats/notebook/ipynb";
import { shownOutputs } from "../../markup/outputs";
import type { Place } from "../place";
import { withImagesInside } from "./images";

/** The notebook in `file` as readers can download it: with its images, and without what its tags remove. */
export function downloadableNotebook(notebook: Notebook, file: string, place: Place): string {
  const cells = notebook.cells
    .filter((cell) => !isRemoved(cell))
    .map((cell) => withImagesInside(withoutRemoved(cell), place));
  if (notebook.cells.every((cell, k) => cell === cells[k]))
    return readFileSync(file, "utf8").replace(/^\ufeff/, "");
  return notebookJson({ ...notebook, cells });
}

function withoutRemoved(cell: Cell): Cell {
  const isTrimmed = ["output", "stdout", "stderr"].some((part) => hasTag(cell, `remove-${part}`));
  return cell.outputs && isTrimmed ? { ...cell, outputs: shownOutputs(cell) } : cell;
}
