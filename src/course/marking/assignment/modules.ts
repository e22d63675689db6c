// The lecturer's own files of code, which a notebook imports.
import { statSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { transform } from "sucrase";
import type { CompiledCell } from "../../../cells/evaluator/messages";
import { readText } from "../../../formats/text";
import { isHiddenOrOutside } from "../../site/cells/links";
import { answerCode, type Assignment } from "./assignment";

/** Where a notebook is. Paths start from `root`, and have / between their parts on every system. */
export interface Home {
  readonly root: string;
  readonly folder: string;
  readonly path: string;
}

export const pathFrom = (root: string, file: string): string => relative(root, file).replaceAll(sep, "/");

export function homeIn(root: string, file: string): Home {
  const folder = pathFrom(root, dirname(file));
  return { root, folder, path: posix.join(folder, basename(file)) };
}

const allCode = ({ slots }: Assignment): string[] =>
  slots.flatMap((slot) => (slot.role === "answer" ? answerCode(slot) : slot.code));

/** Its `root` is the notebook's folder, or as far above it as its paths reach. */
export function homeOf(assignment: Assignment): Home {
  const climbs = [
    ...allCode(assignment)
      .join("\n")
      .matchAll(/["'`]((?:\.\.\/)+)/g),
  ].map(([, up]) => up.length / 3);
  return homeIn(resolve(dirname(assignment.file), "../".repeat(Math.max(0, ...climbs))), assignment.file);
}

/** The files that the code imports, directly or not. */
export function modulesIn(
  root: string,
  folder: string,
  code: readonly string[],
  found = new Set<string>(),
): string[] {
  for (const [, name] of code.join("\n").matchAll(/\b(?:from|import|require)\s*\(?["'](\.[^"']*)["']/g)) {
    const stem = posix.join(folder, name.replace(/\.[jt]s$/, ""));
    const path = [".ts", "/index.ts", ".js", ""]
      .map((end) => stem + end)
      .find((each) => statSync(join(root, each), { throwIfNoEntry: false })?.isFile());
    if (!path || found.has(path) || isHiddenOrOutside(path, root)) continue;
    found.add(path);
    modulesIn(root, posix.dirname(path), [readText(join(root, path))], found);
  }
  return [...found];
}

export function allModules(assignment: Assignment, { root, folder }: Home): string[] {
  return modulesIn(root, folder, allCode(assignment));
}

/** The TypeScript among `files`, as the evaluator takes it. */
export function compiled({ root, folder }: Home, files: readonly string[]): CompiledCell["files"] {
  return files
    .filter((path) => path.endsWith(".ts"))
    .map((path) => ({
      path: posix.relative(`/${folder}`, `/${path}`).replace(/\.ts$/, ".js"),
      data: transform(readText(join(root, path)), { transforms: ["typescript", "imports"] }).code,
    }));
}
