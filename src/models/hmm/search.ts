// The likelihood has many hills. A few updates of Baum-Welch show which guesses are worth a climb.
import type { Family } from "../../distributions/family";
import { normalise, range, sum } from "../../numerics/arrays";
import type { Random } from "../../numerics/random";
import { collapsedStates } from "./collapse";
import { eStep, keepingTies, mStep } from "./em";
import { rearranger } from "./moves";
import type { HmmArrays } from "./scores";
import { bySegments, guessedParameters, guesser, type Guess } from "./starts";
import { countsOf, lossOf, type Data, type Task } from "./task";

/** Lets the fit be stopped. */
export type Pause = () => Promise<void>;

interface Trial {
  readonly model: HmmArrays;
  /** Infinite if it has collapsed. */
  readonly loss: number;
}

/** A start is the best of this many guesses. */
const GUESSES = 3;
/** With more observations × states, a guess costs too much to be thrown away. */
const MOST_TO_GUESS_AGAIN = 300_000;
/** The search near the best hills may score about this many observations, in all its updates and states. */
const BUDGET = 30_000_000;
/** It follows a guess for at most this many updates, and rearranges the best few models that it knows. */
const [LONG_TRIAL, POOL] = [60, 4];
/** Two models whose losses are closer than this are on one hill. */
const SAME_HILL = 0.05;

export class Search {
  private readonly guessAt: (turn: number) => Guess;
  private readonly positions: number;
  private turns = 0;

  /** `blank` has no slopes on its transitions, and nor has what this finds. */
  constructor(
    private readonly data: Data,
    private readonly blank: HmmArrays,
    private readonly task: Task,
    private readonly random: Random,
  ) {
    const free = guesser(data, (blank.family as Family).form, task.states.length, random);
    const isRestricted = blank.matrix.some((row) => row.includes(0));
    this.guessAt = (turn) =>
      isRestricted && turn % 2 === 1 ? bySegments(data, blank, random) : free(isRestricted ? turn / 2 : turn);
    this.positions = sum(task.sequences.map(({ length }) => length));
  }

  async start(k: number, isOnly: boolean, pause: Pause): Promise<HmmArrays> {
    const guesses = isOnly || this.positions * this.task.states.length > MOST_TO_GUESS_AGAIN ? 1 : GUESSES;
    // A guess at symbols begins with states that are nearly alike, and takes longer to show its worth.
    const updates = this.blank.family.name === "categorical" ? 25 : 6;
    const trials: Trial[] = [];
    for (const n of range(guesses)) trials.push(await this.trial(this.fresh(k + n === 0), updates, pause));
    return trials.reduce((a, b) => (b.loss < a.loss ? b : a)).model;
  }

  /** Merges and splits the states of the best models, and tries fresh guesses too. Gives those that may beat the `tops`. */
  async nearby(tops: readonly HmmArrays[], pause: Pause): Promise<HmmArrays[]> {
    const count = this.affordableTrials();
    if (count < POOL) return [];
    let pool: Trial[] = [];
    const add = (trial: Trial): void => {
      if (trial.loss < Infinity && !pool.some(({ loss }) => Math.abs(loss - trial.loss) < SAME_HILL))
        pool = [...pool, trial].sort((a, b) => a.loss - b.loss).slice(0, POOL);
    };
    for (const top of tops.slice(0, POOL))
      add(await this.trial({ ...top, logits: undefined }, LONG_TRIAL, pause));
    const known = [...pool];
    const rearranged = rearranger(this.data, (this.blank.family as Family).form, this.random);
    for (const k of range(count)) {
      const parent = k % 4 === 3 ? undefined : pool[Math.floor(this.random() ** 2 * pool.length)];
      const guess = parent ? this.fromGuess(rearranged(this.marginals(parent.model)), 1) : this.fresh(false);
      add(await this.trial(guess, LONG_TRIAL, pause));
    }
    const isPromising = (trial: Trial): boolean => !known.includes(trial) && trial.loss < pool[0].loss + 0.5;
    return pool.filter(isPromising).map(({ model }) => model);
  }

  private affordableTrials(): number {
    const { family } = this.blank;
    const size = this.task.states.length;
    // Other families have no tuned batch, and most have no formula for an update.
    const slowness = ["gaussian", "categorical"].includes(family.name ?? "")
      ? 1
      : (family as Family).hasClosedForm
        ? 4
        : 20;
    const cost =
      LONG_TRIAL * size * slowness * (this.positions + 10 * this.task.sequences.length + 20 * size);
    return Math.floor(Math.min(BUDGET / cost, 12 * (size - 1) ** 2 * size));
  }

  /** The first guess trusts the labels, and counts only for the states that have none. */
  private fresh(isFirst: boolean): HmmArrays {
    const hasLabels = this.task.sequences.some(({ known }) => known?.some((place) => place >= 0));
    return this.fromGuess(this.guessAt(this.turns++), isFirst && hasLabels ? 1e-3 : 1);
  }

  private fromGuess(guess: Guess, trust: number): HmmArrays {
    const { blank, task, random } = this;
    const { staying, steps } = guess;
    const weightOf = (i: number, j: number): number =>
      steps?.[i][j] ?? (staying ? (i === j ? staying : 1) : 0.5 + random());
    const matrix = task.fixed.includes("transitions")
      ? blank.matrix
      : blank.matrix.map((row, i) => normalise(row.map((p, j) => (p > 0 ? weightOf(i, j) : 0))));
    const parameters = guessedParameters(blank.family as Family, task, guess, trust);
    return keepingTies(
      { ...blank, matrix, parameters },
      task,
      task.states.map(() => 1),
    );
  }

  private marginals(model: HmmArrays): number[][][] {
    const size = model.initial.length;
    const all = this.data.map((): number[][] => []);
    countsOf(model, { ...this.task, weights: undefined }, (n, gamma) => {
      all[n] = range(gamma.length / size).map((t) => range(size).map((j) => gamma[t * size + j]));
    });
    return all;
  }

  private async trial(start: HmmArrays, updates: number, pause: Pause): Promise<Trial> {
    // A trace of every step keeps one that is not yet needed from reaching 0, from where it could never be taken.
    const task = { ...this.task, pseudocount: this.task.pseudocount || 0.01 };
    for (let [model, previous, update] = [start, Infinity, 0]; ; update++) {
      await pause();
      const counts = eStep(model, task);
      const loss = lossOf(model, counts.logTotal, this.task);
      if (update === updates || Math.abs(previous - loss) < SAME_HILL / 50)
        return { model, loss: collapsedStates(model, task).length > 0 ? Infinity : loss };
      [model, previous] = [mStep(model, counts, task), loss];
    }
  }
}
