// The files that a cell reads, as far as its text names them.
import { readdirSync, statSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import type { AnyNode, Program } from "acorn";
import { fullAncestor } from "acorn-walk";
import { isHiddenOrOutside, type Place } from "../site/cells/links";

const MOST_MEGABYTES = 50;
/** Stands for a part of a path that the cell works out. */
const ANY = "\0";
const WRITER = /^(write(Csv|Conllu?|File|FileSync)|saveModel)$/;
const READER = /^(read(Csv|Conllu?|Fasta|Text)|loadModel)$/;

/**
 * Their paths inside the course's folder. A file that can't be published gets a warning, if it is plainly read.
 * `written` gathers the files that cells write before they read them, which are no data.
 */
export function findDataFiles(
  program: Program,
  place: Pick<Place, "folder" | "path" | "warn">,
  written: Set<string>,
): string[] {
  const paths: string[] = [];
  fullAncestor(program, (node, _state, ancestors) => {
    const parent = ancestors.at(-2) as AnyNode;
    if (parent?.type === "BinaryExpression" && parent.operator === "+") return;
    const callee =
      parent?.type === "CallExpression" && parent.callee.type === "Identifier" ? parent.callee.name : "";
    for (const name of namesFor(pathPattern(node), join(place.folder, posix.dirname(place.path)))) {
      const path = posix.join(posix.dirname(place.path), name);
      if (WRITER.test(callee)) written.add(path);
      if (written.has(path)) continue;
      const fault = isAbsolute(name)
        ? "is not a path from the notebook's folder"
        : whyUnpublishable(path, place.folder);
      if (!fault) paths.push(path);
      else if (READER.test(callee))
        place.warn(`${name} ${fault}, so it is not published, and the cell will fail in the page`);
    }
  });
  return paths;
}

function pathPattern(node: AnyNode): string {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join(ANY);
  const isSum = node.type === "BinaryExpression" && node.operator === "+";
  return isSum ? pathPattern(node.left) + pathPattern(node.right) : ANY;
}

/** The files that fit. A pattern must give a folder or an ending, or any text at all would publish everything. */
function namesFor(pattern: string, from: string): string[] {
  const [folder, name] = [posix.dirname(pattern), posix.basename(pattern)];
  const at = (path: string): string => (isAbsolute(path) ? path : join(from, path));
  if (!pattern.includes(ANY)) return isA("isFile", at(pattern)) ? [pattern] : [];
  if (!isA("isDirectory", at(folder)) || (/^[./]*$/.test(folder) && !/\.[a-z]\w*$/i.test(name))) return [];
  const parts = name.split(ANY).map((part) => part.replace(/[^\w]/g, "\\$&"));
  const fits = new RegExp(`^${parts.join(".*")}$`);
  const names = readdirSync(at(folder)).filter((each) => fits.test(each));
  return names.map((each) => posix.join(folder, each)).filter((each) => isA("isFile", at(each)));
}

/** Most texts in a cell are no paths, and some are too long to be. */
function isA(kind: "isFile" | "isDirectory", path: string): boolean {
  try {
    return statSync(path)[kind]();
  } catch {
    return false;
  }
}

function whyUnpublishable(path: string, folder: string): string | undefined {
  if (isHiddenOrOutside(path, folder)) return "is hidden or lies outside the folder";
  if (path.endsWith(".ipynb")) return "is a notebook";
  if (statSync(join(folder, path)).size > MOST_MEGABYTES * 1e6) return `has more than ${MOST_MEGABYTES} MB`;
}
