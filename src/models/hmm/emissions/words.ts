// Emissions for tagging text, where most sentences hold a word that training never saw.
import { fail } from "../../../checks/errors";
import { shapeOf, suffixOf } from "../../../features/text";
import { range, sum, zeros } from "../../../numerics/arrays";
import { badObservation, type Family, type Parts } from "./family";

/** For each word, how often it had each state. */
export type Lexicon = ReadonlyMap<string, readonly number[]>;

/** A state's parameter is its place in the lexicon's rows. */
export type WordFamily = Family<string, number, (string | null)[]> & { readonly lexicon: Lexicon };

/** Unknown words behave like rare ones: those seen at most this often. */
const RARE = 10;
const LONGEST_SUFFIX = 4;
/** How many observations the guess from a shorter suffix is worth, and the guess for a whole word. */
const SUFFIX_PRIOR = 3;
const WORD_PRIOR = 0.5;

/** Ever sharper descriptions of a word: nothing, its shape, and then its shape with longer suffixes. */
function cluesOf(word: string): string[] {
  const shape = shapeOf(word);
  const lengths = range(Math.min(LONGEST_SUFFIX, [...word].length));
  return ["", `${shape}\n`, ...lengths.map((k) => `${shape}\n${suffixOf(word, k + 1)}`)];
}

/** (counts + weight · guess) / (total + weight) */
function blend(counts: readonly number[], guess: readonly number[], weight: number): number[] {
  const total = sum(counts) + weight;
  return counts.map((count, j) => (count + weight * guess[j]) / total);
}

export function wordParts(lexicon: Lexicon, size: number): Parts<string> {
  const totals = zeros(size);
  const byClue = new Map<string, number[]>();
  for (const [word, counts] of lexicon) {
    const rows = (sum(counts) <= RARE ? cluesOf(word) : []).map(
      (clue) => byClue.get(clue) ?? (byClue.set(clue, zeros(size)).get(clue) as number[]),
    );
    for (const row of [totals, ...rows]) counts.forEach((count, j) => (row[j] += count));
  }
  const all = sum(totals);
  const overall = totals.map((count) => count / all);

  /** By Bayes' rule, P(word | state) = P(state | word) · P(word) / P(state). */
  function logsOf(word: string): number[] {
    let guess = overall;
    for (const clue of cluesOf(word)) guess = blend(byClue.get(clue) ?? zeros(size), guess, SUFFIX_PRIOR);
    const counts = lexicon.get(word) ?? zeros(size);
    const chance = (sum(counts) + WORD_PRIOR) / (all + WORD_PRIOR * (lexicon.size + 1));
    return blend(counts, guess, WORD_PRIOR).map((p, j) =>
      p === 0 ? -Infinity : Math.log((p * chance) / overall[j]),
    );
  }

  const problem = (word: unknown): string | undefined =>
    typeof word === "string" ? undefined : "this model takes words";
  const vocabulary = (j: number): number => [...lexicon.values()].filter((counts) => counts[j] > 0).length;
  const family: WordFamily = {
    name: "words",
    lexicon,
    problem,
    logLikelihood: (j, word) => logsOf(word)[j],
    describe: (j) => ({ tokens: totals[j], words: vocabulary(j) }),
    encode: (words, from, to) =>
      range(to - from).map((k) => {
        const word = words[from + k];
        return word === null || !problem(word) ? word : badObservation(word, from + k, problem(word));
      }),
    scorer: (places) => (words, out) =>
      words.forEach((word, t) => {
        const logs = word === null ? zeros(size) : logsOf(word);
        out.set(
          places.map((j) => logs[j]),
          t * size,
        );
      }),
    freeParameters: (j) => Math.max(0, vocabulary(j) - 1),
    tally: () =>
      fail(
        '"words" emissions are counted from labelled data. To go on from them, pass fixed: ["emissions"].',
      ),
  };
  return { family, parameters: range(size) };
}
