// Writing a site or a handout into a folder that may hold the user's own files and edits too.
import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { fail, list } from "../../checks/errors";
import { RECORDS } from "../../formats/folders";
import { decodeFile } from "../../formats/text";
import { digest } from "./hash";
import { replaceFiles, type Content } from "./replace-files";

/** By path. A path has / between its parts on every system. */
export type Files = Map<string, Content>;

type Command = "build" | "handout";

/** What a command wrote. A path has two digests while its file is being replaced. */
interface Written {
  readonly command: Command;
  readonly files: readonly (readonly [path: string, digest: string])[];
}

/** Replaces or removes only what the same command wrote, and nobody has changed since. */
export function writeFolder(files: Files, out: string, command: Command): void {
  const before = readRecord(out, command);
  const ours = new Set(before.files.map(([path]) => path));
  const present = new Map([...new Set([...ours, ...files.keys()])].flatMap((path) => digestAt(out, path)));
  const after: Written = {
    command,
    files: [...files].map(([path, content]) => [path, digest(content)]),
  };
  const fresh = new Map(after.files);
  const differing = [...present.keys()].filter((path) => present.get(path) !== fresh.get(path));
  refuse(
    [...present.keys()].filter((path) => !ours.has(path)),
    `an earlier ${command} did not write`,
  );
  refuse(
    differing.filter(
      (path) => !before.files.some(([name, known]) => name === path && known === present.get(path)),
    ),
    `were changed since the last ${command}`,
  );

  // After a kill at any point, the record knows each file, and each page has the files that it names.
  const isPage = (path: string): number => Number(/\.(html|ipynb)$/.test(path));
  replaceFiles(out, [
    [RECORDS.site, recordText({ command, files: [...before.files, ...after.files] })],
    ...[...files].sort(([a], [b]) => isPage(a) - isPage(b)),
  ]);
  for (const path of ours) if (!files.has(path)) remove(out, path);
  replaceFiles(out, [[RECORDS.site, recordText(after)]]);

  function refuse(paths: readonly string[], reason: string): void {
    if (paths.length > 0)
      fail(
        `${out} holds files that ${reason}, and they would be lost: ${list(paths)}. Move or delete them, or choose another --out.`,
      );
  }
}

function digestAt(out: string, path: string): [string, string][] {
  const stats = lstatSync(join(out, path), { throwIfNoEntry: false });
  return stats ? [[path, stats.isFile() ? digest(readFileSync(join(out, path))) : "no file"]] : [];
}

/** With the folders that it leaves empty. */
function remove(out: string, path: string): void {
  rmSync(join(out, path), { force: true });
  const isEmpty = (folder: string): boolean => existsSync(folder) && readdirSync(folder).length === 0;
  for (let up = posix.dirname(path); up !== "." && isEmpty(join(out, up)); up = posix.dirname(up))
    rmdirSync(join(out, up));
}

const recordText = (record: Written): string => `${JSON.stringify(record, null, 1)}\n`;

/** Fails if the folder is another command's. */
export function readRecord(out: string, command: Command): Written {
  const file = join(out, RECORDS.site);
  if (!existsSync(file)) return { command, files: [] };
  const text = decodeFile(file, "utf-8", "It is damaged.");
  const record = text.startsWith("{") ? parseRecord(text, file) : fromList(text, out);
  const stray = record.files.find(([path]) => isAbsolute(path) || path.split(/[\\/]/).includes(".."));
  if (stray) fail(`${file} is damaged: it lists ${stray[0]}, which is outside the folder`);
  if (record.command !== command && record.files.some(([path]) => existsSync(join(out, path))))
    fail(`${out} holds what "trellium ${record.command}" wrote, which would be lost. Choose another --out.`);
  return record;
}

function parseRecord(text: string, file: string): Written {
  try {
    const { command, files } = JSON.parse(text) as Written;
    return { command, files: files.map(([path, known]) => [String(path), known]) };
  } catch {
    return fail(`${file} is damaged, so nothing says which files may be replaced. Choose another --out.`);
  }
}

/** Git writes a folder's files one after the other, within about this time. */
const CHECKOUT_MS = 2000;

/** Release 0.1.0 listed paths alone, after it wrote them. So a file that is newer than the list was changed. */
function fromList(text: string, out: string): Written {
  const paths = text.split(/\r?\n/).filter(Boolean);
  const timeOf = (path: string): number =>
    statSync(join(out, path), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  const isUntouched = (path: string): boolean => timeOf(path) <= timeOf(RECORDS.site) + CHECKOUT_MS;
  return {
    command: paths.includes("search.html") ? "build" : "handout",
    files: paths.flatMap((path) => (isUntouched(path) ? digestAt(out, path) : [[path, "unknown"]])),
  };
}
