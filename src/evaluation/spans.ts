import { checkChoice, checkOptions } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { IOB1_ADVICE, isIob1, isSpanTag } from "../trellis";
import { precisionRecall, Tallies, type PrecisionRecall } from "./labels";
import { aligned, type Listed, type ScoreOptions } from "./pairs";

/** Precision, recall and F1 of whole spans: over all of them, and for each type. */
export interface SpanScores extends PrecisionRecall {
  readonly mode: "lenient" | "strict";
  readonly types: readonly ({ type: string } & PrecisionRecall)[];
}

interface Span {
  readonly type: string;
  readonly start: number;
  end: number;
  /** The letters of its tags, as in BIIE. */
  letters: string;
}

const IN_BIOES: Record<string, string> = { M: "I", L: "E", U: "S" };

/** The spans as the CoNLL evaluation finds them: a tag that continues nothing begins one. */
function findSpans(tags: readonly string[]): Span[] {
  const spans: Span[] = [];
  tags.forEach((tag, t) => {
    const [letter, type, last] = [IN_BIOES[tag[0]] ?? tag[0], tag.slice(2), spans.at(-1)];
    const isOpen =
      last?.end === t && last.type === type && !last.letters.endsWith("E") && last.letters !== "S";
    if (isOpen && "IE".includes(letter)) Object.assign(last, { end: t + 1, letters: last.letters + letter });
    else if (tag !== "O") spans.push({ type, start: t, end: t + 1, letters: letter });
  });
  return spans;
}

/** The tags at the positions where gold is known. */
function knownTags(tags: readonly unknown[], gold: readonly unknown[], where: string): string[] {
  const bad = tags.findIndex((tag, t) => gold[t] !== null && !isSpanTag(tag));
  if (bad >= 0)
    fail(
      `${where}, position ${bad} is ${quote(tags[bad])}, not a BIO tag such as O, B-NP or I-NP, nor one of BIOES, BMES or BILOU. For tags that mark no spans, use accuracy.`,
    );
  return tags.filter((_, t) => gold[t] !== null) as string[];
}

/** What a span's letters must be in strict mode. The gold tags tell the scheme. */
function strictForm(gold: readonly (readonly (string | null)[])[]): RegExp {
  const uses = (letters: string): boolean =>
    gold.some((tags) => tags.some((tag) => tag && letters.includes(tag[0])));
  if (isIob1(gold) && !uses("ELSU")) fail(IOB1_ADVICE);
  if (uses("EL") && !uses("B"))
    fail("the tags are in an IOE scheme, where no tag begins a span. Only lenient mode scores those.");
  return uses("ELSU") ? /^(S|BI*E)$/ : /^BI*$/;
}

export type SpanScoresOptions = ScoreOptions & {
  /** A span that lacks its first or last tag counts if "lenient" (the default), and not if "strict". */
  mode?: "lenient" | "strict";
};

/**
 * Precision, recall and F1 over whole spans, in BIO, BIOES, BMES or BILOU tags. A span that lacks its first or
 * last tag counts in "lenient" mode (the default, as in the CoNLL evaluation), and not in "strict" mode.
 * A position where gold is null is left out of both sides. A span has the weight of its first position.
 */
export function spanScores(
  gold: Listed<string | null>,
  predicted: Listed<string>,
  options: SpanScoresOptions = {},
): SpanScores {
  checkOptions("spanScores", options, ["mode", "weights"]);
  const { mode = "lenient" } = options;
  checkChoice("mode", mode, ["lenient", "strict"]);
  const pairs = aligned(gold, predicted, options.weights).map((pair) => ({
    ...pair,
    gold: pair.gold.map((tag, t) => (pair.weightAt(t) > 0 ? tag : null)),
  }));
  const tags = pairs.map(({ gold, predicted }, n) => [
    knownTags(gold, gold, `gold sequence ${n}`),
    knownTags(predicted, gold, `predicted sequence ${n}`),
  ]);
  const form = mode === "strict" ? strictForm(pairs.map(({ gold }) => gold)) : /./;
  const [types, total] = [new Tallies(), { right: 0, predicted: 0, support: 0 }];
  tags.forEach((sides, n) => {
    const weights = pairs[n].gold.flatMap((tag, t) => (tag === null ? [] : [pairs[n].weightAt(t)]));
    function count(spans: readonly Span[], kind: keyof typeof total): void {
      for (const { type, start } of spans)
        for (const tally of [types.of(type), total]) tally[kind] += weights[start];
    }
    const [wanted, found] = sides.map((side) => findSpans(side).filter(({ letters }) => form.test(letters)));
    const byStart = new Map(wanted.map((span) => [span.start, span]));
    const isRight = ({ type, start, end }: Span): boolean =>
      byStart.get(start)?.end === end && byStart.get(start)?.type === type;
    count(wanted, "support");
    count(found, "predicted");
    count(found.filter(isRight), "right");
  });
  return {
    mode,
    ...precisionRecall(total),
    types: types.scores().map(([type, scores]) => ({ type, ...scores })),
  };
}
