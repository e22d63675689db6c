// The files that the type checker reads, which the build puts in this script.
import ts from "@tslab/typescript-for-tslab";
import { withAdditions } from "../../../cells/checker/newer-engine";

declare const TYPE_FILES: Record<string, string>;

const files = TYPE_FILES;
const paths = Object.keys(files);
const noWatcher = (): ts.FileWatcher => ({ close: () => undefined });

const system: Partial<ts.System> = {
  newLine: "\n",
  useCaseSensitiveFileNames: true,
  write: () => undefined,
  getCurrentDirectory: () => "/",
  getExecutingFilePath: () => "/lib/typescript.js",
  getDirectories: () => [],
  readDirectory: () => [],
  fileExists: (path) => path in files,
  directoryExists: (folder) => paths.some((path) => path.startsWith(folder)),
  readFile: (path) => withAdditions(path, files[path], false),
  watchFile: noWatcher,
  watchDirectory: noWatcher,
};

(ts as unknown as { setSys(system: object): void }).setSys(system);
