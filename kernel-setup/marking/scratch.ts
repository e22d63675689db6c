// Folders in which notebooks run apart from the course. They go when the command ends, however it ends.
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Home } from "../../src/course/sources/home";
import { once } from "../../src/numerics/once";
import { Watchdog } from "../watchdog/client";

export const scratchSpace = once(() => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "trellium-marking-")));
  process.once("exit", () => removeIfPossible(root));
  return { root, watchdog: new Watchdog(root) };
});

/** Does `work` in a new folder that has `folder` and a copy of the `files`, which are paths from `root`. */
export async function inScratch<R>(
  { root, folder, files }: Home & { files: readonly string[] },
  work: (scratch: string, folder: string) => Promise<R>,
): Promise<R> {
  const scratch = mkdtempSync(join(scratchSpace().root, "run-"));
  try {
    mkdirSync(join(scratch, folder), { recursive: true });
    for (const file of files) cpSync(join(root, file), join(scratch, file), { dereference: true });
    return await work(scratch, join(scratch, folder));
  } finally {
    removeIfPossible(scratch);
  }
}

/** A student's code can lock its own folder, and that must not stop the marking. */
function removeIfPossible(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    console.error(`Warning: ${(error as Error).message}`);
  }
}
