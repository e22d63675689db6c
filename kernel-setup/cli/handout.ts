import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, list, plural } from "../../src/checks/errors";
import { notebookJson } from "../../src/formats/notebook/ipynb";
import { readContents } from "../../src/course/sources/contents";
import { readRecord, writeFolder } from "../../src/course/writing/write-folder";
import type { Files } from "../../src/course/site/cells/links";
import { readSource } from "../../src/course/sources/read-source";
import { filesToGive, secretsOf, type Uses } from "../../src/course/marking/materials";
import { homeIn } from "../../src/course/marking/assignment/modules";
import { readSheet, sealSheet, studentsCopy, type SealedSheet } from "../../src/course/handout/sheet";

const warn = (warning: string): void => console.error(`Warning: ${warning}`);

/** Writes the students' copy of a course. */
export async function handout(folder: string, { out }: { out: string }): Promise<void> {
  const { kinds, isHandedIn } = readContents(folder, warn);
  if (resolve(out) === resolve(folder))
    fail("--out is the course's own folder, whose answers would be lost. Choose another.");
  readRecord(out, "handout");
  const lessons = [...kinds.keys()].filter((path) => kinds.get(path) === "lesson");
  const others = [...kinds.keys()].filter((path) => !lessons.includes(path));
  for (const path of others)
    warn(
      `${join(folder, path)} is left out, ${kinds.get(path) === "answers" ? "since it is named as answers are" : "as its metadata asks"}.`,
    );

  const preface = existsSync(join(folder, "index.md")) ? ["index.md"] : [];
  const sheets: SealedSheet[] = [];
  for (const sheet of [...preface, ...lessons].map((path) => readSheet(folder, path)))
    sheets.push(await sealSheet(sheet));
  const { given, withheld } = filesToGive([
    ...sheets.map(({ uses }) => uses),
    ...others.map((path) => asSecret(folder, path)),
  ]);
  const data = [...preface, ...given.filter((path) => !isHandedIn(path))];
  const files: Files = new Map(data.map((path) => [path, readFileSync(join(folder, path))]));
  for (const sheet of sheets.slice(preface.length))
    files.set(sheet.home.path, notebookJson(await studentsCopy(sheet, data, warn)));
  writeFolder(files, out, "handout");
  if (data.length > 0) console.log(`Files that go with the notebooks: ${list(data)}`);
  if (withheld.length > 0)
    console.log(`Kept back, as answers or as what only withheld cells use: ${list(withheld)}`);
  console.log(`Wrote ${plural(lessons.length, "notebook")} for students to ${out}`);
}

/** All of a notebook that is left out is withheld. */
function asSecret(folder: string, path: string): Uses {
  const file = join(folder, path);
  return {
    needed: [],
    offered: [],
    isSecret: secretsOf(homeIn(folder, file), readSource(file).cells, () => true),
  };
}
