// Marks a student's work by the lecturer's checks.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isTagged } from "../../formats/notebook/cells";
import { readNotebook } from "../../formats/notebook/ipynb";
import { range } from "../../numerics/arrays";
import {
  answerCode,
  answersTo,
  codeForStudents,
  isCheck,
  isFixed,
  isSecret,
  type Assignment,
} from "./assignment/assignment";
import type { Key } from "./key";
import { markExercise, type Marked, type Runs } from "./marks";
import { filesIn, filesToGive, secretsOf, usesOf, type Uses } from "./materials";
import { allModules, compiled, homeIn, homeOf, type Home } from "./assignment/modules";
import { runSteps, type Step, type Supplies } from "./steps";
import { strays, type Piece } from "./submissions/work";

export class Marker {
  private readonly code: readonly string[];
  private readonly exercises: readonly number[];
  private readonly supplies: { shown: Supplies; hidden: Supplies };

  /** `seconds` is the limit for each of a student's cells and checks. */
  constructor(
    private readonly assignment: Assignment,
    private readonly key: Key,
    private readonly seconds: number,
  ) {
    this.code = codeForStudents(assignment);
    this.exercises = range(assignment.slots.filter(({ role }) => role === "exercise").length);
    this.supplies = suppliesFor(assignment, this.code, key);
  }

  /** The notebook runs from the top. If an exercise then fails, the pieces that the student may have run last get a turn. */
  async mark(pieces: readonly Piece[]): Promise<Marked[]> {
    const first = await this.markInOrder(pieces);
    const failed = this.exercises.filter((k) => first[k].earned < first[k].possible);
    const moved = failed.flatMap((k) => strays(this.assignment.slots, pieces, k));
    if (moved.length === 0) return first;
    const second = await this.markInOrder([...pieces, ...moved]);
    return first.map((marked, k) => (second[k].earned > marked.earned ? second[k] : marked));
  }

  /** For a submission that can't be read. */
  markNothing(): Marked[] {
    return this.marksOf({ steps: [], shown: new Map(), hidden: new Map() });
  }

  /** The starters as they are handed out and, if `isSolved`, the lecturer's answer after each. */
  markOwn(isSolved: boolean): Promise<Marked[]> {
    const { slots } = this.assignment;
    const pieces = slots.flatMap(({ role, code, exercise }, place): Piece[] => {
      if (role !== "exercise") return [];
      const answers = isSolved ? answersTo(this.assignment, exercise) : [];
      return [
        { place, kind: "exercise", source: code },
        ...answers.flatMap((slot) =>
          answerCode(slot).map((source) => ({ place, kind: "added" as const, source })),
        ),
      ];
    });
    return this.markInOrder(pieces);
  }

  private async markInOrder(pieces: readonly Piece[]): Promise<Marked[]> {
    const steps = this.stepsWith(pieces);
    const open = steps.filter(
      ({ kind, place }) => !["lesson", "check"].includes(kind) || !isSecret(this.assignment.slots[place]),
    );
    const shown = await runSteps(open, this.supplies.shown);
    const hidden = open.length < steps.length ? await runSteps(steps, this.supplies.hidden) : shown;
    return this.marksOf({ steps, shown, hidden });
  }

  private marksOf(runs: Runs): Marked[] {
    return this.exercises.map((k) => markExercise(k, this.assignment.slots, this.key, runs));
  }

  /** Down to the last check. */
  private stepsWith(pieces: readonly Piece[]): Step[] {
    const { slots } = this.assignment;
    const theirs = (at: number): Step[] =>
      pieces
        .filter(({ place }) => place === at)
        .sort((a, b) => Number(b.kind === "exercise") - Number(a.kind === "exercise"))
        .map((piece) => ({ ...piece, seconds: this.seconds, ends: new Map() }));
    const ours = (place: number): Step[] => {
      const [source, seconds] = [this.code[place], this.seconds + 5 * this.key.found[place].seconds];
      if (!isFixed(slots[place]) || source.trim() === "") return [];
      return [{ place, kind: isCheck(slots[place]) ? "check" : "lesson", source, seconds, ends: new Map() }];
    };
    const steps = [...theirs(-1), ...slots.flatMap((_, place) => [...ours(place), ...theirs(place)])];
    return steps.slice(0, steps.findLastIndex(({ kind }) => kind === "check") + 1);
  }
}

/** A run has the files that students have. One with the hidden checks also has those that they hand to a student's code. */
function suppliesFor(
  assignment: Assignment,
  code: readonly string[],
  key: Key,
): { shown: Supplies; hidden: Supplies } {
  const { slots } = assignment;
  const home = homeOf(assignment);
  const part = (isHidden: boolean): string[] =>
    code.map((each, k) => (isSecret(slots[k]) === isHidden ? each : ""));
  const { given } = filesToGive([
    usesOf(home, slots, part(false), key),
    ...neighboursOf(assignment.file, home),
  ]);
  const { named, fitting } = filesIn(home, part(true));
  const modules = allModules(assignment, home);
  const supplies = (files: string[]): Supplies => ({
    ...home,
    files,
    modules: compiled(
      home,
      modules.filter((path) => files.includes(path)),
    ),
  });
  return { shown: supplies(given), hidden: supplies([...new Set([...given, ...named, ...fitting])]) };
}

/** Next week's sheet may keep its secrets in the same folder of data. */
function neighboursOf(file: string, { root, path }: Home): Uses[] {
  const others = readdirSync(dirname(file))
    .filter((name) => name.endsWith(".ipynb"))
    .map((name) => homeIn(root, join(dirname(file), name)));
  return others
    .filter((other) => other.path !== path)
    .flatMap((other) => {
      try {
        const { cells } = readNotebook(join(root, other.path));
        return {
          needed: [],
          offered: [],
          isSecret: secretsOf(other, cells, (k) => isTagged(cells[k], "check")),
        };
      } catch {
        // A damaged notebook is no reason to stop marking this one.
        return [];
      }
    });
}
