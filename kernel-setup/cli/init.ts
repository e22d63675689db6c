import { constants, copyFileSync, lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { list, plural } from "../../src/checks/errors";
import { PACKAGE_ROOT } from "../package";

const LESSONS = join(PACKAGE_ROOT, "notebooks");
/** Hidden files, our own site's front page, and what lesson 11 writes. */
const NO_LESSON = /(^|[\\/])\.|^index\.md$|^my-/;

/** Copies the lessons and their data. A file that is already there is left as it is. */
export function init(folder: string): void {
  const names = readdirSync(LESSONS, { recursive: true, encoding: "utf8" }).filter(
    (name) => !NO_LESSON.test(name) && statSync(join(LESSONS, name)).isFile(),
  );
  const kept = names.filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
  for (const name of names.filter((each) => !kept.includes(each))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    copyFileSync(join(LESSONS, name), join(folder, name), constants.COPYFILE_EXCL);
  }
  console.log(
    `Copied ${plural(names.length - kept.length, "file")} to ${folder}. Open it with "trellium lab".`,
  );
  if (kept.length > 0) console.log(`Already there, and left alone: ${list(kept)}`);
}
