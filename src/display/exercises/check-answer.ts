import { checkList, checkNotNegative, checkOptions } from "../../checks/arguments";
import { fail, plural, quote } from "../../checks/errors";
import { liveHost } from "../host";
import { toBundle, paragraph, type Block } from "../draw/html";
import { VERDICT, type Bundle } from "../mime";
import { unseal } from "./seal";
import { display } from "../show";
import { attempt, describe, findMistake, isPromise, type Attempt, type Case } from "./verdict";

interface Marking {
  /** Shown with a wrong answer. */
  hint: string;
  /** The relative difference that numbers may have: 1e-9. */
  tolerance?: number;
  /** What a right answer earns in `trellium grade`: 1. */
  points?: number;
}

export type CheckAnswerOptions = Marking & {
  /** Gives the reader's answer. */
  answer: () => unknown;
  /** The right answer. */
  expected: unknown;
};

/** For a function. It is tried on each of the `inputs`, and the reader is told the first on which it fails. */
export type CheckFunctionOptions<I> = Marking & {
  inputs: readonly I[];
  /** Calls the reader's function. */
  answer: (input: I) => unknown;
  /** Gives the right answer. */
  expected: (input: I) => unknown;
};

/** As `trellium handout` writes a check. */
export type CheckSealedOptions<I> = Marking & {
  inputs?: readonly I[];
  answer: (input: I) => unknown;
  /** Stands for `expected`, and perhaps for `inputs`. */
  sealed: string;
};

export type Exercise = CheckAnswerOptions | CheckFunctionOptions<unknown> | CheckSealedOptions<unknown>;

/**
 * Checks an exercise, and shows "Correct" or a hint. It never throws for a wrong answer, so Run All goes on.
 * Numbers, also inside lists, records, Sets and Maps, may differ from `expected` by the relative `tolerance` (1e-9).
 * A mathjs fraction counts as its number, a matrix as its lists, and a promise as its result.
 * Two mathjs formulas agree if they mean the same.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Sealed inputs have no type to show.
export function checkAnswer<const I = any>(exercise: CheckSealedOptions<I>): void;
export function checkAnswer<const I>(exercise: CheckFunctionOptions<I>): void;
export function checkAnswer(exercise: CheckAnswerOptions): void;
export function checkAnswer(exercise: Exercise): void {
  const opened = "sealed" in Object(exercise) ? open(exercise as CheckSealedOptions<unknown>) : exercise;
  const [check, calls] = [readCheck(opened), callsOf(opened)];
  const fault = andThen(check, (known) => firstMistake(known, calls));
  display(andThen(fault, drawVerdict));
}

function drawVerdict(fault: Fault): Bundle {
  return { ...toBundle(verdictBlock(fault)), [VERDICT]: { isRight: !fault } };
}

export function verdictBlock(fault: Fault): Block {
  return fault ? paragraph(fault, "✗ Not yet.") : paragraph("", "✓ Correct.");
}

/** It waits only for what is a promise, so a plain check shows its verdict at once. */
export function andThen<A, B>(value: A | Promise<A>, next: (value: A) => B | Promise<B>): B | Promise<B> {
  return isPromise(value) ? (value as Promise<A>).then(next) : next(value);
}

type Fault = string | undefined;

function firstMistake({ cases, tolerance, hint }: Check, calls: readonly Call[]): Fault | Promise<Fault> {
  const mistakeIn = (k: number): Fault | Promise<Fault> =>
    andThen(calls[k](), (tried) => findMistake(tried, cases[k], tolerance, hint));
  return cases.reduce<Fault | Promise<Fault>>(
    (fault, _, k) => andThen(fault, (earlier) => earlier ?? mistakeIn(k)),
    undefined,
  );
}

function open({ sealed, ...rest }: CheckSealedOptions<unknown>): Exercise {
  const { expected, inputs = rest.inputs } = unseal(sealed);
  if (!inputs) return { ...rest, expected: expected[0] } as CheckAnswerOptions;
  if (inputs.length !== expected.length)
    fail(
      `this check is for ${plural(expected.length, "input")}, and now has ${inputs.length}. Undo your change to them.`,
    );
  return { ...rest, inputs, expected: () => expected.shift() };
}

/** All that is needed to judge an answer. */
export interface Check extends Required<Marking> {
  readonly cases: readonly Case[];
}

/** Gives a promise only if `expected` does. */
export function readCheck(exercise: Exercise): Check | Promise<Check> {
  checkOptions("checkAnswer", exercise, ["answer", "expected", "hint", "tolerance", "points", "inputs"]);
  const { answer, hint, tolerance = 1e-9, points = 1 } = exercise;
  if (typeof answer !== "function")
    fail(`answer is ${quote(answer)}; it must be a function, such as () => mine(3)`);
  checkNotNegative("tolerance", tolerance);
  checkNotNegative("points", points);
  const cases = casesOf(exercise as CheckFunctionOptions<unknown>);
  const settled = cases.some(({ expected }) => isPromise(expected))
    ? Promise.all(cases.map(async (each) => ({ ...each, expected: await each.expected })))
    : cases;
  return andThen(settled, (known) => ({ cases: known, hint, tolerance, points }));
}

function casesOf({ inputs, expected }: CheckFunctionOptions<unknown>): Case[] {
  if (inputs === undefined) return [{ expected }];
  checkList("inputs", inputs);
  if (inputs.length === 0) fail("inputs is empty, so any answer would pass");
  if (typeof expected !== "function")
    fail(`with inputs, expected must be a function too, but is ${quote(expected)}`);
  return Array.from(inputs, (input) => ({ input: describe(input), expected: expected(input) }));
}

type Call = () => Attempt | Promise<Attempt>;

/** The reader's code, once for each case. */
export function callsOf({
  answer,
  inputs,
}: {
  answer(input?: unknown): unknown;
  inputs?: readonly unknown[];
}): Call[] {
  const calls = inputs ? Array.from(inputs, (input) => () => answer(input)) : [() => answer()];
  // A variable keeps its old value when its cell fails, and that value is no answer.
  const host = liveHost();
  return calls.map((call) => () => attempt(host ? () => host.withoutStale(call) : call));
}
