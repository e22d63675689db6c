// Which cells make up an exercise.
import { isCheck, type ManifestCell } from "../../site/runnable/manifest";

interface Cell {
  readonly source: string;
  readonly original?: ManifestCell;
}

export const isLessonsCheck = ({ original }: Cell): boolean =>
  original !== undefined && (isCheck(original) || original.tags.includes("check"));

/** The cells that `check` judges: from the exercise above it or, if there is none, from the lesson's last cell. */
export function answerTo<C extends Cell>(check: C, cells: readonly C[]): C[] {
  const above = cells.slice(0, cells.indexOf(check));
  const last = above.findLastIndex((cell) => cell.original && !isLessonsCheck(cell));
  const exercise = above.findLastIndex(({ original }) => original?.tags.includes("exercise"));
  const isItsOwn = exercise >= 0 && !above.slice(exercise, last).some(isLessonsCheck);
  return above.slice(Math.max(0, isItsOwn ? exercise : last)).filter((cell) => !isLessonsCheck(cell));
}

/** The cells below `cell`, as far as the last check that judges it. */
export function throughChecks<C extends Cell>(cell: C, cells: readonly C[]): C[] {
  const last = cells.findLastIndex(
    (each) => each.original?.tags.includes("check") && answerTo(each, cells).includes(cell),
  );
  return cells.slice(cells.indexOf(cell) + 1, last + 1);
}

/** A pass is of these very texts: the answer, the check as it runs, and the check as the lesson has it. */
export function attemptAt<C extends Cell>(check: C, cells: readonly C[]): string {
  const answer = answerTo(check, cells).map(({ source }) => source.trim());
  return JSON.stringify([answer.filter(Boolean), check.source, check.original?.source]);
}
