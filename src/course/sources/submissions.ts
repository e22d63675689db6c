// Students' work that lies inside a course's folder.
import { join } from "node:path";
import { bareText, hasTag, isRemoved, isWithheld, type Cell } from "../../formats/notebook/cells";
import { readNotebook } from "../../formats/notebook/ipynb";
import { namesAnswers, namesSubmissions } from "./names";

const exercisesOf = (cells: readonly Cell[]): Cell[] => cells.filter((cell) => hasTag(cell, "exercise"));

/** The share of a sheet's prose that `cells` have. With no prose, the exercises' ids must do. */
export function likeness(sheet: readonly Cell[], cells: readonly Cell[]): number | undefined {
  const prose = sheet.filter((cell) => cell.cell_type === "markdown" && !isWithheld(cell));
  const [own, markOf] = prose.length > 0 ? [prose, bareText] : [exercisesOf(sheet), ({ id }: Cell) => id];
  const [marks, found] = [own.flatMap((cell) => markOf(cell) ?? []), new Set(cells.map(markOf))];
  return marks.length > 0 ? marks.filter((mark) => found.has(mark)).length / marks.length : undefined;
}

interface Sheet {
  readonly path: string;
  readonly cells: readonly Cell[];
  readonly publish?: unknown;
}

export interface Submissions {
  /** The folders and files that hold them, by their paths in the course. */
  readonly places: readonly string[];
  isHandedIn(path: string): boolean;
  /** Two notebooks of which either may be the student's. */
  readonly doubtful?: readonly [string, string];
}

/** They are known by their folder's name, or as copies of a sheet. A notebook of answers has no copies but the lecturer's. */
export function findSubmissions(folder: string, paths: readonly string[]): Submissions {
  const isInNamedFolder = (path: string): boolean => path.split("/").some(namesSubmissions);
  const named = paths.flatMap((path) => foldersOf(path).find(isInNamedFolder) ?? []);
  const sheets = paths
    .filter((path) => !foldersOf(path).some(isInNamedFolder))
    .map((path) => readSheet(folder, path));
  const originals = sheets.filter(({ path, publish }) => publish === true || !namesAnswers(path));
  const pairs = sheets.flatMap((copy) =>
    originals.flatMap((original) =>
      mayBeCopy(copy, original) ? [{ copy, original, lead: leadOf(original, copy) }] : [],
    ),
  );
  const copies = new Set(pairs.flatMap(({ copy, lead }) => (lead > 0 ? [copy] : [])));
  const around = [...copies].map(
    ({ path }) => foldersOf(path).find((each) => holdsCopies(each, sheets, copies)) ?? path,
  );
  const places = [...new Set([...named, ...around])].filter(
    (place) => !namesAnswers(place) || named.includes(place),
  );
  const isHandedIn = (path: string): boolean =>
    [...foldersOf(path), path].some((each) => places.includes(each)) || foldersOf(path).some(isInNamedFolder);
  const tie = pairs.find(
    ({ copy, original, lead }) =>
      lead === 0 && !isHandedIn(copy.path) && !namesAnswers(copy.path) && isDoubtful(copy, original),
  );
  return { places, isHandedIn, doubtful: tie && [tie.copy.path, tie.original.path] };
}

/** "a/b/c.ipynb" is in "a" and "a/b". */
function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** A student may hand in anything. If a damaged notebook is the lecturer's, it is refused later. */
function readSheet(folder: string, path: string): Sheet {
  try {
    const { cells, metadata } = readNotebook(join(folder, path));
    return { path, cells, publish: metadata?.trellium?.publish };
  } catch {
    return { path, cells: [] };
  }
}

/** A student's copy has no removed cell, and has `publish` only from its original. */
function mayBeCopy(copy: Sheet, original: Sheet): boolean {
  if (copy === original || copy.cells.some(isRemoved) || exercisesOf(original.cells).length === 0)
    return false;
  if (copy.publish !== undefined && copy.publish !== original.publish) return false;
  return (likeness(original.cells, copy.cells) ?? 0) >= 0.8;
}

/** Positive if `a` is the likelier original: it withholds more or, failing that, lies higher. */
function leadOf(a: Sheet, b: Sheet): number {
  const withheld = ({ cells }: Sheet): number => cells.filter(isWithheld).length;
  return withheld(a) - withheld(b) || foldersOf(b.path).length - foldersOf(a.path).length;
}

function isDoubtful(a: Sheet, b: Sheet): boolean {
  const work = ({ cells }: Sheet): string => JSON.stringify(exercisesOf(cells).map(bareText));
  return a.publish === undefined && work(a) !== work(b);
}

/** Whether at least half of a folder's notebooks are copies, and no other is plainly the lecturer's. */
function holdsCopies(folder: string, sheets: readonly Sheet[], copies: ReadonlySet<Sheet>): boolean {
  const inside = sheets.filter(({ path }) => path.startsWith(`${folder}/`));
  const others = inside.filter((sheet) => !copies.has(sheet));
  const isLecturers = (sheet: Sheet): boolean =>
    sheet.publish === true ||
    sheet.cells.some(isWithheld) ||
    [...copies].some((copy) => mayBeCopy(copy, sheet));
  return 2 * others.length <= inside.length && !others.some(isLecturers);
}
