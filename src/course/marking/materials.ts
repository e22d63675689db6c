// Which of a course's files its students may have.
import { existsSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { unescape } from "node:querystring";
import { isWithheld, joinText, type Cell } from "../../formats/notebook/cells";
import { filesBelow } from "../../formats/folders";
import { readText } from "../../formats/text";
import { namesAnswers } from "../sources/contents";
import { linkedFiles } from "../sources/linked-files";
import { isHiddenOrOutside } from "../site/cells/links";
import { findDataFiles } from "../sources/files-read";
import { mentions } from "../sources/mentions";
import type { Slot } from "./assignment/assignment";
import type { Key } from "./key";
import { modulesIn, pathFrom, type Home } from "./assignment/modules";
import { programOf, stringsIn } from "./assignment/statements";

/** What one notebook has to do with the files around it. */
export interface Uses {
  /** Students' cells read or show these. */
  readonly needed: readonly string[];
  /** They get these too, unless one is a secret of any notebook. */
  readonly offered: readonly string[];
  isSecret(path: string): boolean;
}

export function filesToGive(all: readonly Uses[]): { given: string[]; withheld: string[] } {
  const needed = new Set(all.flatMap((uses) => uses.needed));
  const offered = [...new Set(all.flatMap((uses) => uses.offered))].filter((path) => !needed.has(path));
  const withheld = offered.filter((path) => namesAnswers(path) || all.some((uses) => uses.isSecret(path)));
  return { given: [...needed, ...offered.filter((path) => !withheld.includes(path))], withheld };
}

const PICTURE = /\.(png|jpe?g|gif|svg|webp|avif)$/i;

/** `code` is each cell as students get it. With a `key`, it also knows the paths that cells work out. */
export function usesOf(home: Home, slots: readonly Slot[], code: readonly string[], key?: Key): Uses {
  const shown = slots.flatMap(({ cell }) => (isWithheld(cell) ? [] : cell));
  const prose = shown.flatMap((cell) => (cell.cell_type === "code" ? [] : joinText(cell.source))).join("\n");
  const opened = (...roles: string[]): string[] =>
    slots
      .flatMap(({ role }, k) => (roles.includes(role) ? (key?.found[k].opened ?? []) : []))
      .map((file) => pathFrom(home.root, file));
  const isData = (path: string): boolean => !written.has(path) && !key?.wrote(join(home.root, path));

  const written = new Set<string>();
  const { named, fitting } = filesIn(home, code, written);
  const linked = linkedFiles(shown, home.root, home.path);
  const read = [...opened("lesson", "exercise"), ...opened("answer").filter((path) => mentions(prose, path))];
  // Only what a withheld cell writes is still to be found.
  filesIn(
    home,
    slots.map((slot) => slot.code),
    written,
  );
  const secrets = secretsOf(
    home,
    slots.map(({ cell }) => cell),
    (k) => code[k] !== slots[k].code,
  );
  const secretlyRead = opened("check", "hidden-check", "remove-cell", "answer");
  return {
    needed: [
      ...named,
      ...linked.filter((path) => PICTURE.test(path) || !namesAnswers(path)),
      ...usable(home, read).filter(isData),
    ],
    offered: [...fitting, ...linked, ...filesNamed(home, prose), ...dataFolder(home)].filter(isData),
    isSecret: (path) => secretlyRead.includes(path) || secrets(path),
  };
}

/** Whether withheld cells name a file, as far as their text tells. `isCut` marks other cells of which a part is withheld. */
export function secretsOf(
  home: Home,
  cells: readonly Cell[],
  isCut: (place: number) => boolean,
): (path: string) => boolean {
  const secret = cells.filter((cell, k) => isWithheld(cell) || isCut(k));
  const text = secret.map(({ source }) => joinText(source)).join("\n");
  const { named, fitting } = filesIn(
    home,
    secret.flatMap((cell) => (cell.cell_type === "code" ? joinText(cell.source) : [])),
  );
  const paths = new Set([...named, ...fitting, ...linkedFiles(secret, home.root, home.path)]);
  return (path) => paths.has(path) || mentions(text, path);
}

/** The files that code imports or names, and those that only fit one of its patterns. */
export function filesIn(
  home: Home,
  code: readonly string[],
  written = new Set<string>(),
): { named: string[]; fitting: string[] } {
  const { root, folder, path } = home;
  const imported = modulesIn(root, folder, code);
  const sources = [...code, ...imported.map((each) => readText(join(root, each)))];
  const found = sources.flatMap((source) => {
    const program = programOf(source);
    return program ? findDataFiles(program, { folder: root, path, warn: () => undefined }, written) : [];
  });
  const strings = sources.map(stringsIn).join("\n");
  const candidates = [...new Set([...found, ...dataFolder(home).filter((each) => !written.has(each))])];
  // "x.csv" alone may mean any of several.
  const isOnlyOne = (file: string): boolean =>
    candidates.every((other) => other === file || posix.basename(other) !== posix.basename(file));
  const isNamed = (file: string): boolean =>
    strings.includes(posix.relative(`/${folder}`, `/${file}`))
      ? mentions(strings, file)
      : mentions(strings, file) && isOnlyOne(file);
  return {
    named: [...imported, ...candidates.filter(isNamed)],
    fitting: found.filter((file) => !isNamed(file)),
  };
}

function dataFolder(home: Home): string[] {
  const data = posix.join(home.folder, "data");
  if (!statSync(join(home.root, data), { throwIfNoEntry: false })?.isDirectory()) return [];
  return usable(
    home,
    filesBelow(join(home.root, data)).map((path) => posix.join(data, path)),
  );
}

/** Whatever in the prose is a file's path. */
function filesNamed(home: Home, prose: string): string[] {
  const words = prose.match(/[^\s"'`()<>[\]]{1,200}\.\w+/g) ?? [];
  return usable(
    home,
    words.map((word) => posix.join(home.folder, unescape(word))),
  );
}

function usable({ root }: Home, paths: readonly string[]): string[] {
  const isFile = (file: string): boolean => existsSync(file) && statSync(file).isFile();
  return paths.filter(
    (path) => isFile(join(root, path)) && !isHiddenOrOutside(path, root) && !path.endsWith(".ipynb"),
  );
}
