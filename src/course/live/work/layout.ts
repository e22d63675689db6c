// A lesson's cells with a reader's work in place. Nothing kept is rewritten, so tabs of two builds can share it.
import type { ManifestCell } from "../../site/runnable/manifest";
import { anchorsOf, heirsOf, nearestTo, type Anchor } from "./anchors";

/** The state of one cell that the reader edited or added. */
export interface Piece {
  /** All the versions of one cell share this name, wherever the cell goes. */
  readonly thread: string;
  /** Without it, the cell is the lesson's again, or is deleted. */
  readonly source?: string;
  /** The lesson's cell that was edited, or that an added cell follows. */
  readonly anchor: Anchor;
  /** For an edit, the fingerprint of the lesson's text that it began from. */
  readonly base?: string;
  /** For an added cell, its rank among those that follow the same one. */
  readonly rank?: number;
}

export interface PlacedCell<P extends Piece = Piece> {
  /** Unique on the page. */
  readonly key: string;
  readonly source: string;
  /** Undefined for a cell of the reader's own. */
  readonly original?: ManifestCell;
  readonly piece?: P;
  /** Of the lesson's cell that it is, or follows. */
  readonly anchor: Anchor;
  /** The lesson has changed the cell since the reader's edit began. */
  readonly isOutdated?: boolean;
  /** The cell that it was in, or followed, is gone. */
  readonly isStray?: boolean;
}

export const ownKey = (thread: string): string => `own ${thread}`;

/** Every piece that has a source is in exactly one cell. */
export function layOut<P extends Piece>(
  cells: readonly ManifestCell[],
  pieces: readonly P[],
): PlacedCell<P>[] {
  const anchors = anchorsOf(cells);
  const sorted = [...pieces].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || (a.thread < b.thread ? -1 : 1));
  const edits = sorted.filter(({ rank }) => rank === undefined);
  const heirs = heirsOf(
    edits.map(({ anchor }) => anchor),
    anchors,
  );
  const groups: PlacedCell<P>[][] = cells.map((original, k) => {
    const piece: P | undefined = edits[heirs.indexOf(k)];
    const source = piece?.source ?? original.source;
    const isOutdated = source !== original.source && piece.base !== anchors[k].text;
    return [{ key: original.id, source, original, piece, anchor: anchors[k], isOutdated }];
  });
  const atEnd: PlacedCell<P>[] = [];
  for (const piece of sorted) {
    if (piece.source === undefined || heirs[edits.indexOf(piece)] !== undefined) continue;
    const place = nearestTo(piece.anchor, anchors);
    const cell = { key: ownKey(piece.thread), source: piece.source, piece };
    if (place === undefined) atEnd.push({ ...cell, anchor: {}, isStray: true });
    else groups[place].push({ ...cell, anchor: anchors[place], isStray: piece.rank === undefined });
  }
  return [...groups.flat(), ...atEnd];
}

export const isChanged = ({ source, original }: PlacedCell): boolean => source !== original?.source;
