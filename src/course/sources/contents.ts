// Which notebooks are lessons, and which hold answers that the site must not give away.
import { join } from "node:path";
import { fail } from "../../checks/errors";
import { notebooksIn, readNotebook } from "../../formats/notebook/ipynb";
import { findSubmissions } from "./submissions";

/** Answers are published only if a page links to them, and a private notebook never is. */
export type Kind = "lesson" | "answers" | "private";

const WORD = String.raw`(answers?([\W_]?keys?)?|solutions?|정답|해답|풀이)`;
/** "solutions-week-1" and "hw_answers_2", but neither "03-solutions-of-equations" nor "resolution". */
const ANSWERS = new RegExp(String.raw`^_?${WORD}(?![a-z])|(?<![a-z])${WORD}\P{L}*$`, "iu");

/** Whether the file, or a folder on its path, is named as answers are. */
export function namesAnswers(path: string): boolean {
  const names = path
    .normalize("NFC")
    .replace(/\.\w+$/, "")
    .split("/");
  return names.some((name) => ANSWERS.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " ")));
}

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
  const { places, isHandedIn, doubtful } = findSubmissions(folder, paths, namesAnswers);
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

/** What the build says of a notebook that is no lesson. */
export function buildNote(kind: Kind, isPublished: boolean): string {
  if (kind === "private") return "is left out, as its metadata asks.";
  const fate = isPublished
    ? "A page links to it, so it is published, but left out of the contents and the search"
    : "It is left out";
  return `is named as answers are. ${fate}. If it is a lesson, put "trellium": { "publish": true } in its metadata.`;
}
