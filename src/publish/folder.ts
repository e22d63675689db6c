// Writing a site into a folder that may hold the user's own files too.
import { existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { fail, list } from "../checks/errors";
import { SITE_RECORD } from "../files/notebook";
import { decodeFile, writeText } from "../files/text";
import type { Files } from "./links";

/** Replaces or removes only the files that the record lists as written by an earlier build. */
export function writeSite(files: Files, out: string): void {
  const record = join(out, SITE_RECORD);
  const before = existsSync(record) ? readRecord(record) : new Set<string>();
  const theirs = [...files.keys()].filter(
    (path) => !before.has(path) && lstatSync(join(out, path), { throwIfNoEntry: false }),
  );
  if (theirs.length > 0)
    fail(
      `${out} holds files that an earlier build did not write, and the site needs their names: ${list(theirs)}. Move them, or choose another --out.`,
    );
  mkdirSync(out, { recursive: true });
  // The record comes first, so that a build that is cut off can be run again.
  writeText(record, [...new Set([...before, ...files.keys()])].join("\n"));
  for (const path of before) rmSync(join(out, path), { force: true });
  for (const [path, content] of files) {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), content);
  }
  writeText(record, [...files.keys()].join("\n"));
}

function readRecord(record: string): Set<string> {
  const paths = decodeFile(record, "utf-8", "It is damaged.").split(/\r?\n/).filter(Boolean);
  const stray = paths.find((path) => isAbsolute(path) || path.split(/[\\/]/).includes(".."));
  return stray ? fail(`${record} is damaged: it lists ${stray}, which is outside the site`) : new Set(paths);
}
