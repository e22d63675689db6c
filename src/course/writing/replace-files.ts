// Writing many files, so that a full disk or a kill cuts none of them short.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail } from "../../checks/errors";

export type Content = string | Uint8Array;

/** Nothing in `out` changes until all of the files are on the disk. They then take their places in order. */
export function replaceFiles(out: string, files: readonly (readonly [path: string, Content])[]): void {
  const drafts = join(out, ".trellium-drafts");
  for (const [path] of files) mkdirSync(dirname(join(out, path)), { recursive: true });
  mkdirSync(drafts, { recursive: true });
  try {
    files.forEach(([path, content], k) => writeDraft(join(drafts, String(k)), content, join(out, path)));
    files.forEach(([path], k) => renameSync(join(drafts, String(k)), join(out, path)));
  } finally {
    rmSync(drafts, { recursive: true, force: true });
  }
}

function writeDraft(draft: string, content: Content, path: string): void {
  try {
    writeFileSync(draft, content, { flush: true });
  } catch (error) {
    fail(`${path} can't be written, so nothing was changed: ${(error as Error).message}`);
  }
}
