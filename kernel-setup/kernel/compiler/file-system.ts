// tslab's compiler options are fixed, but it reads every file through `ts.sys`. This adjusts what it sees.
import { realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, parse } from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { PACKAGE_ROOT } from "../../package";
import { withAdditions } from "../../../src/cells/checker/newer-engine";

/** The folder of a package, as Node finds it from inside `from`. */
function packageFolder(name: string, from: string): string {
  const places = createRequire(join(from, "package.json")).resolve.paths(name) ?? [];
  return places
    .map((place) => join(place, name))
    .find((folder) => statSync(folder, { throwIfNoEntry: false })) as string;
}

const mathjs = packageFolder("mathjs", PACKAGE_ROOT);
const arquero = packageFolder("arquero", PACKAGE_ROOT);
const nodeTypes = packageFolder("@types/node", packageFolder("tslab", PACKAGE_ROOT));

/** These seem to lie in a node_modules at the root of the disk: found from anywhere, but after the user's own. */
const PROVIDED: Readonly<Record<string, string>> = {
  trellium: PACKAGE_ROOT,
  mathjs,
  "decimal.js": packageFolder("decimal.js", mathjs),
  "fraction.js": packageFolder("fraction.js", mathjs),
  arquero,
  "@uwdata": dirname(packageFolder("@uwdata/flechette", realpathSync(arquero))),
  "undici-types": packageFolder("undici-types", nodeTypes),
  "@types": dirname(nodeTypes),
};
const ROOT_MODULES = `${parse(process.cwd()).root.replaceAll("\\", "/")}node_modules`;

function realPath(path: string): string {
  // A newer @types/node in the user's project would be beyond this compiler.
  const inNodeTypes = /\/node_modules\/@types\/node(\/.*)?$/.exec(path);
  if (inNodeTypes) return nodeTypes + (inNodeTypes[1] ?? "");
  if (!path.startsWith(`${ROOT_MODULES}/`)) return path;
  const [name, ...rest] = path.slice(ROOT_MODULES.length + 1).split("/");
  return (Object.hasOwn(PROVIDED, name) && PROVIDED[name] && join(PROVIDED[name], ...rest)) || path;
}

const disk = { ...ts.sys };

/** Most of the standard declarations' text is for Shift-Tab, which loads them anew together with Node's. */
function read(path: string, withComments: boolean): string | undefined {
  const text = disk.readFile(realPath(path));
  const isStandard = /typescript-for-tslab\/lib\/lib\.[\w.]+$/.test(path);
  return isStandard && !withComments ? text?.replace(/\/\*\*[^]*?\*\//g, "") : text;
}

/** Prepares `ts.sys` for a new converter. Returns a test of whether the user's files have changed since. */
export function prepareFileSystem(withNodeTypes: boolean): () => boolean {
  const modified = (path: string): number | undefined => disk.getModifiedTime?.(path)?.getTime();
  const watched = new Map<string, number | undefined>();
  Object.assign<ts.System, Partial<ts.System>>(ts.sys, {
    fileExists: (path) => disk.fileExists(realPath(path)),
    directoryExists: (path) => path === ROOT_MODULES || disk.directoryExists(realPath(path)),
    realpath: (path) => (realPath(path) === path ? (disk.realpath?.(path) ?? path) : path),
    readFile: (path) => withAdditions(path, read(path, withNodeTypes), withNodeTypes),
    // Every other @types package loads when a cell imports it.
    getDirectories: (path) =>
      path.endsWith("/@types") ? (withNodeTypes ? ["node"] : []) : disk.getDirectories(path),
    // Real watchers fire at any moment, which breaks the converter. Files are checked before each cell.
    watchFile(path) {
      if (!path.includes("/node_modules/") && !path.startsWith(join(PACKAGE_ROOT, "dist")))
        watched.set(path, modified(path));
      return { close: () => watched.delete(path) };
    },
    watchDirectory: () => ({ close: () => undefined }),
  });
  return () => [...watched].some(([path, time]) => modified(path) !== time);
}
