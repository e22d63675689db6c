import { statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fail } from "../checks/errors";
import { notebooksAt } from "../files/notebook";
import { addAssets } from "./assets";
import { writeSite } from "./folder";
import { readLesson } from "./lesson";
import { deckOf, pageOf, type Files } from "./links";
import { addParts } from "./live/parts";
import { indexPage, lessonPage, searchIndex, searchPage } from "./pages";
import { deckPage } from "./slides";

/** The text of the front page. The notebook comes first. */
const PREFACES = ["index.ipynb", "index.md"];

/** Builds a static site from a folder of executed notebooks. Nothing is written unless all of them are sound. */
export function buildSite(
  folder: string,
  options: { out: string; slides?: boolean; title?: string; still?: boolean },
): { pages: number; warnings: string[]; data: string[] } {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) fail(`there is no folder at ${folder}`);
  const [files, linked]: Files[] = [new Map(), new Map()];
  const warnings: string[] = [];
  const all = notebooksAt(folder).map((file) => {
    const path = relative(folder, file).replaceAll(sep, "/");
    return readLesson({
      folder,
      path,
      isLive: !options.still,
      files,
      linked,
      warn: (warning) => void warnings.push(warning),
    });
  });
  const preface = all.find(({ path }) => PREFACES.includes(path));
  const lessons = all.filter((lesson) => lesson !== preface);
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
  for (const lesson of lessons) {
    add(pageOf(lesson.path), lessonPage(course, lesson));
    add(lesson.path, lesson.download);
    if (course.hasSlides) add(deckOf(lesson.path), deckPage(course, lesson));
  }
  addAssets(files);
  linked.forEach((content, path) => add(path, content));
  writeSite(files, options.out);
  const data = new Set(all.flatMap(({ live }) => live.data ?? []));
  return { pages: all.filter(({ path }) => path.endsWith(".ipynb")).length, warnings, data: [...data] };
}
