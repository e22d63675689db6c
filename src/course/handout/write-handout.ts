import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail } from "../../checks/errors";
import { notebookJson, readNotebook } from "../../formats/notebook/ipynb";
import { readContents } from "../sources/contents";
import { filesToGive, secretsOf } from "../sources/files-to-give";
import { homeAt } from "../sources/home";
import { readRecord, writeFolder, type Files } from "../writing/write-folder";
import { readSheet, sealSheet, studentsCopy, type SealedSheet, type Tools } from "./sheet";

/** Writes the students' copy of a course, and tells which files went with its lessons. */
export async function writeHandout(
  folder: string,
  out: string,
  tools: Tools,
): Promise<{ lessons: string[]; data: string[]; withheld: string[] }> {
  const { kinds, isHandedIn } = readContents(folder, tools.warn);
  if (resolve(out) === resolve(folder))
    fail("--out is the course's own folder, whose answers would be lost. Choose another.");
  readRecord(out, "handout");
  const lessons = [...kinds.keys()].filter((path) => kinds.get(path) === "lesson");
  const others = [...kinds.keys()].filter((path) => !lessons.includes(path));
  for (const path of others)
    tools.warn(
      `${join(folder, path)} is left out, ${kinds.get(path) === "answers" ? "since it is named as answers are" : "as its metadata asks"}.`,
    );

  const preface = existsSync(join(folder, "index.md")) ? ["index.md"] : [];
  const sheets: SealedSheet[] = [];
  for (const sheet of [...preface, ...lessons].map((path) => readSheet(folder, path)))
    sheets.push(await sealSheet(sheet, tools.processes));
  const leftOut = others.map((path) =>
    secretsOf(homeAt(folder, path), readNotebook(join(folder, path)).cells),
  );
  const { given, withheld } = filesToGive(
    sheets.map(({ uses }) => uses),
    [...sheets.map(({ secrets }) => secrets), ...leftOut],
  );
  const data = [...preface, ...given.filter((path) => !isHandedIn(path))];
  const files: Files = new Map(data.map((path) => [path, readFileSync(join(folder, path))]));
  for (const sheet of sheets.slice(preface.length))
    files.set(sheet.home.path, notebookJson(await studentsCopy(sheet, data, tools)));
  writeFolder(files, out, "handout");
  return { lessons, data, withheld };
}
