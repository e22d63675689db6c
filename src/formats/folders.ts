// Walking a user's folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fdir } from "fdir";

/** Each lists what a command wrote into its folder: a site or a handout, and marks. */
export const RECORDS = { site: ".trellium-site", marks: ".trellium-marks" };

/** Hidden files, packages, and what macOS adds to an archive. */
export const isClutter = (name: string): boolean => /^(\.|node_modules$|__MACOSX$)/.test(name);

/** "2" comes before "10", on every machine. */
export const byNumberedName = new Intl.Collator("en", { numeric: true }).compare;

/** The files in and below a folder, with / in their paths. It enters no link, and no folder of a command's output. */
export function filesBelow(folder: string): string[] {
  const isOutput = (path: string): boolean =>
    Object.values(RECORDS).some((record) => existsSync(join(path, record)));
  return new fdir()
    .withErrors()
    .withRelativePaths()
    .withPathSeparator("/")
    .exclude((name, path) => isClutter(name) || isOutput(path))
    .crawl(folder)
    .sync()
    .filter((path) => !path.split("/").some(isClutter))
    .sort(byNumberedName);
}
