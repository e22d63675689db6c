// The files that go with an assignment: for its students, and for the processes in which their work is marked.
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { hasTag, isWithheld, joinText } from "../../formats/notebook/cells";
import { readNotebook } from "../../formats/notebook/ipynb";
import { IMAGE_TYPES } from "../markup/images";
import { filesAndModulesOf } from "../sources/files-read";
import { filesToGive, secretsOf, type Secrets, type Uses } from "../sources/files-to-give";
import { dataFolder, homeAt, pathFrom, usable, type Home } from "../sources/home";
import { linkedFiles, linkedPath } from "../sources/linked-files";
import { mentions } from "../sources/mentions";
import { namesAnswers } from "../sources/names";
import { isSecret, type Assignment, type Role, type Slot } from "./assignment/assignment";
import { compiledModules, homeOf } from "./assignment/modules";
import type { Key } from "./key";
import type { Supplies } from "./processes";

/** `code` is each cell as students get it. With a `key`, it also knows the paths that cells work out. */
export function usesOf(
  home: Home,
  slots: readonly Slot[],
  code: readonly string[],
  key?: Key,
): { uses: Uses; secrets: Secrets } {
  const shown = slots.flatMap(({ cell }) => (isWithheld(cell) ? [] : cell));
  const secret = slots.flatMap((slot, k) =>
    isWithheld(slot.cell) || code[k] !== slot.code ? slot.cell : [],
  );
  const prose = shown.flatMap((cell) => (cell.cell_type === "code" ? [] : joinText(cell.source))).join("\n");
  const opened = (...roles: Role[]): string[] =>
    slots
      .flatMap(({ role }, k) => (roles.includes(role) ? (key?.found[k].opened ?? []) : []))
      .map((file) => pathFrom(home.root, file));

  const { written } = filesAndModulesOf(
    home,
    slots.map((slot) => slot.code),
  );
  const dataAmong = (paths: readonly string[]): string[] =>
    usable(home, paths).filter((path) => !written.includes(path) && !key?.wrote(join(home.root, path)));
  const { named, fitting } = filesAndModulesOf(home, code);
  const linked = linkedFiles(home, shown);
  const needed = [
    ...named,
    ...linked.filter((path) => IMAGE_TYPES[posix.extname(path).toLowerCase()] || !namesAnswers(path)),
    ...dataAmong([
      ...opened("lesson", "exercise"),
      ...opened("answer").filter((path) => mentions(prose, path)),
    ]),
  ];
  const words = prose.match(/[^\s"'`()<>[\]]{1,200}\.\w+/g) ?? [];
  const offered = dataAmong([
    ...fitting,
    ...linked,
    ...words.map((word) => linkedPath(home, word)),
    ...dataFolder(home),
  ]);
  const secrets = secretsOf(home, secret);
  const secretlyRead = opened("check", "hidden-check", "remove-cell", "answer");
  return {
    uses: { needed, offered },
    secrets: { ...secrets, names: (path) => secretlyRead.includes(path) || secrets.names(path) },
  };
}

/** A run has the files that students have. One with the hidden checks also has those that they hand to a student's code. */
export function suppliesFor(
  assignment: Assignment,
  code: readonly string[],
  key: Key,
): { shown: Supplies; hidden: Supplies } {
  const { slots } = assignment;
  const home = homeOf(assignment);
  const part = (isHidden: boolean): string[] =>
    code.map((each, k) => (isSecret(slots[k]) === isHidden ? each : ""));
  const { uses, secrets } = usesOf(home, slots, part(false), key);
  const { given } = filesToGive([uses], [secrets, ...neighboursSecrets(home)]);
  const { named, fitting } = filesAndModulesOf(home, part(true));
  const modules = compiledModules(assignment);
  const supplies = (files: string[]): Supplies => ({
    ...home,
    files,
    modules: files.flatMap((path) => modules.get(path) ?? []),
  });
  return { shown: supplies(given), hidden: supplies([...new Set([...given, ...named, ...fitting])]) };
}

/** Next week's sheet may keep its secrets in the same folder of data. */
function neighboursSecrets({ root, folder, path }: Home): Secrets[] {
  return readdirSync(join(root, folder))
    .map((name) => posix.join(folder, name))
    .filter((other) => other.endsWith(".ipynb") && other !== path)
    .flatMap((other) => {
      try {
        const { cells } = readNotebook(join(root, other));
        return secretsOf(
          homeAt(root, other),
          cells.filter((cell) => isWithheld(cell) || hasTag(cell, "check")),
        );
      } catch {
        // A damaged notebook is no reason to stop marking this one.
        return [];
      }
    });
}
