import { existsSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../../checks/errors";
import { readNotebook } from "../../formats/notebook/ipynb";
import { buildNote, readContents } from "../sources/contents";
import { addAssets } from "./assets";
import { writeFolder } from "../writing/write-folder";
import { readLesson, type Lesson } from "./lesson";
import { deckPath, pagePath, type Files, type Place } from "./cells/links";
import { addParts } from "./runnable/parts";
import { withoutSecretData } from "./runnable/data";
import { indexPage, lessonPage, searchIndex, searchPage } from "./pages/pages";
import { deckPage } from "./pages/deck";
import { checkTags, REMOVING } from "../sources/check-tags";

/** The text of the front page. The notebook comes first. */
const PREFACES = ["index.ipynb", "index.md"];

/** Builds a static site from a folder of executed notebooks. Nothing is written unless all of them are sound. */
export function buildSite(
  folder: string,
  options: { out: string; slides?: boolean; title?: string; still?: boolean },
): { pages: number; warnings: string[]; data: string[] } {
  const [files, linked]: Files[] = [new Map(), new Map()];
  const warnings: string[] = [];
  const all = readPublished({
    folder,
    isLive: !options.still,
    files,
    linked,
    warn: (warning) => void warnings.push(warning),
  });
  const preface = all.find(({ path }) => PREFACES.includes(path));
  const lessons = all.filter((lesson) => lesson !== preface && lesson.isListed);
  const course = {
    title: options.title ?? preface?.title ?? "Lessons",
    lessons,
    hasSlides: Boolean(options.slides),
    parts: addParts(all, folder, files),
  };

  function add(path: string, content: string | Uint8Array): void {
    if (files.has(path))
      fail(`two files of the site would both be ${path}. Rename the notebook or file that gives it.`);
    files.set(path, content);
  }
  add("index.html", indexPage(course, preface));
  add("search.html", searchPage(course));
  add("assets/passages.js", searchIndex(course));
  for (const lesson of all.filter((each) => each !== preface)) {
    add(pagePath(lesson.path), lessonPage(course, lesson));
    add(lesson.path, lesson.download);
    if (course.hasSlides) add(deckPath(lesson.path), deckPage(course, lesson));
  }
  addAssets(files);
  linked.forEach((content, path) => add(path, content));
  writeFolder(files, options.out, "build");
  const data = new Set(all.flatMap(({ live }) => live.data ?? []));
  return { pages: all.filter(({ path }) => path.endsWith(".ipynb")).length, warnings, data: [...data] };
}

/** The lessons in order, and then the answers that a published page links to. */
function readPublished(site: Omit<Place, "path" | "reach">): (Lesson & { isListed: boolean })[] {
  const { folder, warn } = site;
  const { kinds, isHandedIn } = readContents(folder, warn);
  const notebooks = new Map([...kinds.keys()].map((path) => [path, readNotebook(join(folder, path))]));
  const wanted = new Set([...kinds.keys()].filter((path) => kinds.get(path) === "lesson"));
  if (!wanted.has(PREFACES[0]) && existsSync(join(folder, PREFACES[1]))) wanted.add(PREFACES[1]);
  function reach(path: string): boolean {
    if (kinds.get(path) === "answers") wanted.add(path);
    return kinds.get(path) !== "private" && !isHandedIn(path);
  }
  const published = [];
  // The loop also visits what `reach` adds on the way.
  for (const path of wanted) {
    checkTags(notebooks.get(path)?.cells ?? [], join(folder, path), REMOVING);
    const lesson = readLesson({ ...site, path, reach });
    const live = withoutSecretData(lesson.live, [...notebooks.values()], warn);
    published.push({ ...lesson, live, isListed: kinds.get(path) === "lesson" });
  }
  for (const [path, kind] of kinds)
    if (kind !== "lesson") warn(`${join(folder, path)} ${buildNote(kind, wanted.has(path))}`);
  return published;
}
