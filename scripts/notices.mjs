// The licences that go with other people's code, wherever we copy it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The folder of the package `name`, as the one in `from` finds it. */
export function folderOf(name, from = ".") {
  const places = createRequire(resolve(from, "package.json")).resolve.paths(`${name}/`);
  return places.map((place) => join(place, name)).find(existsSync);
}

/** The packages that went into some of esbuild's results. */
export function packagesIn(results) {
  const files = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return files.flatMap((file) => /node_modules\/(?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
}

/** For a package that comes already bundled with all that it needs. */
export function withDependencies(name) {
  const folders = new Set([folderOf(name)]);
  // The loop also visits what it adds on the way.
  for (const folder of folders)
    for (const each in manifestOf(folder).dependencies) folders.add(folderOf(each, folder));
  return [...folders];
}

/** Each different licence and notice in these folders, under the names of the packages that have it. */
export function noticesFor(folders) {
  const owners = new Map();
  for (const folder of [...new Set(folders.map((each) => resolve(each)))].sort()) {
    const { name, license, author } = manifestOf(folder);
    const files = readdirSync(folder).filter((file) => /^(notice|licen[cs]e|thirdparty)/i.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
    // A few packages only name their licence.
    for (const text of texts.length > 0
      ? texts
      : [`By ${author?.name ?? author ?? "its authors"}, under the ${license} licence.`])
      owners.set(text, new Set(owners.get(text)).add(name));
  }
  const rule = "=".repeat(80);
  return [...owners]
    .map(([text, names]) => `${rule}\n${[...names].join(", ")}\n${rule}\n\n${text}\n`)
    .join("\n");
}
