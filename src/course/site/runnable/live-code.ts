// What a lesson's page needs in order to run its cells.
import { join } from "node:path";
import { isRemoved, cellName, type Cell } from "../../../formats/notebook/cells";
import { codeOf, promptOf, tagsOf } from "./fingerprint";
import { shortHash } from "../../writing/hash";
import type { Place } from "../cells/links";
import type { ManifestCell } from "./manifest";
import { findDataFiles } from "../../sources/files-read";
import { isRunnable, obstacleIn, parseCell } from "./obstacles";

/** A lesson has `cells` if they run, and `whyStill` if they were meant to. With no code, it has neither. */
export interface LiveCode {
  readonly cells?: readonly ManifestCell[];
  readonly data?: readonly string[];
  readonly whyStill?: string;
}

export function liveCode(cells: readonly Cell[], language: string, place: Place): LiveCode {
  const warnAt = (k: number, warning: string): void =>
    place.warn(`${join(place.folder, place.path)}, ${cellName(cells[k], k)}: ${warning}`);
  const obstacle = obstacleIn(cells, language);
  if (obstacle) {
    warnAt(
      obstacle.place,
      `the page stays still, because ${obstacle.reason}. ${obstacle.advice ?? ""}`.trim(),
    );
    return { whyStill: obstacle.reason };
  }
  const kept = manifestCells(cells);
  const written = new Set<string>();
  const data = kept.flatMap(({ place: k }) => {
    const program = parseCell(cells[k]);
    return program instanceof Error
      ? []
      : findDataFiles(program, { ...place, warn: (warning) => warnAt(k, warning) }, written);
  });
  return kept.length > 0 ? { cells: kept, data: [...new Set(data)] } : {};
}

export function manifestCells(cells: readonly Cell[]): ManifestCell[] {
  const ids = new Set<string>();
  const published = [...cells.entries()].filter(([, cell]) => !isRemoved(cell));
  return published.flatMap(([place, cell], placeInDownload) => {
    if (!isRunnable(cell)) return [];
    const source = codeOf(cell);
    let id = String(cell.id ?? `text-${shortHash(source)}`);
    while (ids.has(id)) id += "-";
    ids.add(id);
    const prompt = promptOf(published[placeInDownload - 1]?.[1]);
    return [{ id, place, placeInDownload, source, tags: tagsOf(cell), prompt }];
  });
}
