// Marks a student's work by the lecturer's checks.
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
import { suppliesFor } from "./materials";
import type { Processes, Supplies } from "./processes";
import { runSteps, type Step } from "./steps";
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
    private readonly processes: Processes,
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

  /** Warnings for the lecturer. The starters should earn nothing, and their own answers everything. */
  async tryChecks(): Promise<string[]> {
    const [unsolved, solved] = await Promise.all([this.markOwn(false), this.markOwn(true)]);
    return solved.flatMap(({ verdicts, lessonFaults: [first] }, k) => {
      const isAnswered = answersTo(this.assignment, k).flatMap(answerCode).length > 0;
      const mistake = isAnswered && verdicts.find((each) => each.mistake)?.mistake;
      const { earned } = unsolved[k];
      return [
        ...(first ? [`a student's process lacks something that yours has. ${first.fault}`] : []),
        ...(mistake ? [`your own answer to exercise ${k + 1} fails when it is marked. ${mistake}`] : []),
        ...(earned > 0 ? [`exercise ${k + 1} earns ${earned} as it is handed out.`] : []),
      ];
    });
  }

  private async markInOrder(pieces: readonly Piece[]): Promise<Marked[]> {
    const steps = this.stepsWith(pieces);
    const open = steps.filter(
      ({ kind, place }) => !["lesson", "check"].includes(kind) || !isSecret(this.assignment.slots[place]),
    );
    const shown = await runSteps(open, this.supplies.shown, this.processes);
    const hidden =
      open.length < steps.length ? await runSteps(steps, this.supplies.hidden, this.processes) : shown;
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
