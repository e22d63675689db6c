// What a student's process may touch, as flags for Node's permission model.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { once } from "../../src/numerics/once";
import { PACKAGE_ROOT } from "../package";

/** The folders of the packages that ours needs, directly or not. Our own folder also holds the lessons' answers. */
const dependencyFolders = once(() => {
  // pnpm links each package into place, and Node asks for leave to read both the link and where it leads.
  const [folders, links] = [new Set([PACKAGE_ROOT]), new Set<string>()];
  // The loop also visits what it adds on the way.
  for (const folder of folders) {
    const manifest = join(folder, "package.json");
    for (const name in JSON.parse(readFileSync(manifest, "utf8")).dependencies) {
      const places = createRequire(manifest).resolve.paths(`${name}/`) ?? [];
      const found = places
        .map((place) => join(place, name))
        .find((path) => existsSync(join(path, "package.json")));
      if (!found) continue;
      // Node refuses "acorn" itself if it also knows "acorn-walk", unless the name ends in a wildcard.
      if (found !== realpathSync(found)) links.add(PACKAGE_ROOT.startsWith(found) ? found : `${found}*`);
      folders.add(realpathSync(found));
    }
  }
  return [...new Set([...folders, ...links])].slice(1);
});

/** It may read Trellium's code, and read and write in `scratch`. It may start no program and no thread. */
export function permissionFlags(scratch: string): string[] {
  const own = ["dist", "node_modules"].map((name) => join(PACKAGE_ROOT, name)).filter(existsSync);
  const folders = [...own, ...dependencyFolders()];
  const covers = (other: string, folder: string): boolean =>
    other !== folder && folder.startsWith(other.endsWith("*") ? other.slice(0, -1) : other + sep);
  const outermost = folders.filter((folder) => !folders.some((other) => covers(other, folder)));
  const knows = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);
  return [
    knows("--permission") ? "--permission" : "--experimental-permission",
    // SQLite opens files by itself, outside the model.
    ...["--no-experimental-sqlite"].filter(knows),
    ...[join(PACKAGE_ROOT, "package.json"), ...outermost, scratch].map((path) => `--allow-fs-read=${path}`),
    `--allow-fs-write=${scratch}`,
  ];
}
