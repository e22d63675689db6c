// Which notebooks are lessons, and which hold answers that the site must not give away.
import { join } from "node:path";
import { fail } from "../../checks/errors";
import { notebooksIn, readNotebook } from "../../formats/notebook/ipynb";
import { namesAnswers } from "./names";
import { findSubmissions } from "./submissions";

/** Answers are published only if a page links to them, and a private notebook never is. */
export type Kind = "lesson" | "answers" | "private";

function notebookKind(folder: string, path: string): Kind {
  const publish = readNotebook(join(folder, path)).metadata?.trellium?.publish;
  if (publish !== undefined) return publish === true ? "lesson" : "private";
  return namesAnswers(path) ? "answers" : "lesson";
}

export interface Contents {
  /** The kind of each of the course's own notebooks, by its path. */
  readonly kinds: ReadonlyMap<string, Kind>;
  isHandedIn(path: string): boolean;
}

export function readContents(folder: string, warn: (warning: string) => void): Contents {
  const paths = notebooksIn(folder);
  const { places, isHandedIn, doubtful } = findSubmissions(folder, paths);
  if (doubtful)
    fail(
      `${doubtful.map((path) => join(folder, path)).join(" and ")} are one sheet with different code in its exercises, so one may be a student's. Move it out of ${folder}, or put "trellium": { "publish": true } in the metadata of both.`,
    );
  for (const place of places)
    warn(`${join(folder, place)} is left out, since it seems to be students' work.`);
  const own = paths.filter((path) => !isHandedIn(path));
  const kinds = new Map(own.map((path) => [path, notebookKind(folder, path)]));
  // Whoever builds a folder of nothing but answers wants them.
  if (![...kinds.values()].includes("lesson"))
    for (const [path, kind] of kinds) if (kind === "answers") kinds.set(path, "lesson");
  return { kinds, isHandedIn };
}
