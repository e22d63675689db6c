import { basename, join } from "node:path";
import { fail } from "../checks/errors";
import { cellName, hasTag, textOf, type Cell } from "../files/cells";
import { readNotebook } from "../files/notebook";
import { CellRenderer, type Passage } from "./cells";
import type { Place } from "./links";

/** A notebook, ready to be laid out as a page or as slides. */
export interface Lesson {
  readonly path: string;
  readonly title: string;
  readonly passages: readonly Passage[];
  readonly cells: readonly { page: string; slide: string; slideType?: string }[];
}

export function readLesson(place: Place): Lesson {
  const file = join(place.folder, place.path);
  const { cells, metadata } = readNotebook(file);
  let where = "";
  const renderer = new CellRenderer(
    { ...place, warn: (warning) => place.warn(`${where}: ${warning}`) },
    String(metadata?.kernelspec?.language ?? "typescript"),
  );
  const rendered = cells.map((cell, k) => {
    where = `${file}, ${cellName(cell, k)}`;
    checkExecuted(cell, where);
    return { ...renderer.render(cell, k), slideType: cell.metadata?.slideshow?.slide_type };
  });
  const { passages } = renderer;
  const title = passages.find(({ heading }) => heading?.level === 1)?.heading?.text;
  return { path: place.path, title: title ?? basename(place.path, ".ipynb"), passages, cells: rendered };
}

function checkExecuted(cell: Cell, where: string): void {
  if (cell.cell_type !== "code" || textOf(cell.source).trim() === "" || hasTag(cell, "skip-execution"))
    return;
  const error = cell.outputs?.find(({ output_type }) => output_type === "error");
  if (error && !hasTag(cell, "raises-exception"))
    fail(
      `${where} failed with ${error.ename}: ${error.evalue}\nMend it, or tag it raises-exception if it is meant to fail.`,
    );
  if (typeof cell.execution_count !== "number")
    fail(`${where} has not been run. Run the notebook and save it, or use "trellium run".`);
}
