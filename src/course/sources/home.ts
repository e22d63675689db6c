// Where a notebook lies in its course, and which of the files around it may leave the lecturer's machine.
import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import { filesBelow } from "../../formats/folders";

/** Paths start from `root`, and have / between their parts on every system. */
export interface Home {
  readonly root: string;
  /** The notebook's path, and its folder's. */
  readonly path: string;
  readonly folder: string;
}

export const homeAt = (root: string, path: string): Home => ({ root, path, folder: posix.dirname(path) });

export const pathFrom = (root: string, file: string): string => relative(root, file).replaceAll(sep, "/");

/** Most texts that are tried are no paths, and some are too long to be. */
export function isA(kind: "isFile" | "isDirectory", path: string): boolean {
  try {
    return statSync(path)[kind]();
  } catch {
    return false;
  }
}

/** A symbolic link counts by its own path, and by where it leads. */
export function isHiddenOrOutside({ root }: Home, path: string): boolean {
  const inside = relative(realpathSync(root), realpathSync(join(root, path)));
  return isAbsolute(inside) || [inside, path].some((each) => /(^|[\\/])(\.|node_modules)/.test(each));
}

/** Why a file may not go with a notebook, if it may not. */
export function faultOf(home: Home, path: string): string | undefined {
  if (isHiddenOrOutside(home, path)) return "is hidden or lies outside the folder";
  if (path.endsWith(".ipynb")) return "is a notebook";
}

/** Those of the `paths` that are files, and may go with a notebook. */
export function usable(home: Home, paths: readonly string[]): string[] {
  return paths.filter((path) => isA("isFile", join(home.root, path)) && !faultOf(home, path));
}

/** All that is in the folder `data` beside the notebook. */
export function dataFolder({ root, folder }: Home): string[] {
  const data = posix.join(folder, "data");
  if (!isA("isDirectory", join(root, data))) return [];
  return filesBelow(join(root, data)).map((path) => posix.join(data, path));
}
