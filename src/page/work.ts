// A reader's edits and added cells, and how they fit a lesson that may have changed since.
import type { ManifestCell } from "../publish/manifest";
import type { Store } from "./storage";

/** Kept under "cell " and the cell's id. */
export interface Kept {
  readonly source: string;
  /** For an edit, the lesson's text that was edited, and that cell's place. */
  readonly base?: string;
  readonly place?: number;
  /** For an added cell, the lesson's cell that it follows, and its rank among those that do. */
  readonly after?: string;
  readonly rank?: number;
}

/** Made by the build for a cell that has no id. It changes with the cell's text. */
const MADE_ID = /^text-/;

/** By the id of the cell that each now belongs to. An edit of a cell that is gone becomes an added cell. */
export function workOn(cells: readonly ManifestCell[], store: Store): Map<string, Kept> {
  const work = store.all<Kept>("cell ");
  for (const [id, kept] of [...work]) {
    if (typeof kept?.source !== "string") work.delete(id);
    else if (kept.base !== undefined && !cells.some((cell) => cell.id === id)) {
      const heir = cells.find(
        (cell) => cell.place === kept.place && MADE_ID.test(cell.id) && !work.has(cell.id),
      );
      const [newId, moved] = heir ? [heir.id, kept] : [`from-${id}`, { source: kept.source, rank: 0 }];
      work.delete(id);
      work.set(newId, moved);
      store.set(`cell ${newId}`, moved);
      store.set(`cell ${id}`, undefined);
    }
  }
  return work;
}
