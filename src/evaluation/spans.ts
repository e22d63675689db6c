// BIO tags mark spans: B-X begins a span of type X, I-X continues it, and O is outside any.
import { checkChoice, checkOptions } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { precisionRecall, type PrecisionRecall } from "./labels";
import { aligned, type Listed } from "./pairs";

export const isBioTag = (tag: unknown): boolean => typeof tag === "string" && /^(O$|[BI](-|$))/.test(tag);

/** Pass it as `allow`: I-X may follow only B-X or I-X. */
export function bioRules(from: string | null, to: string): boolean {
  if (!isBioTag(to)) fail(`${quote(to)} is not a BIO tag, such as O, B-NP or I-NP`);
  return to[0] !== "I" || (from !== null && from !== "O" && from.slice(1) === to.slice(1));
}

/** Precision, recall and F1 of whole spans: over all of them, and for each type. */
export interface SpanScores extends PrecisionRecall {
  readonly mode: "lenient" | "strict";
  readonly types: readonly ({ type: string } & PrecisionRecall)[];
}

interface Span {
  readonly type: string;
  readonly start: number;
  end: number;
}

function spansOf(tags: readonly (string | null)[], isStrict: boolean, where: string): Span[] {
  const spans: Span[] = [];
  tags.forEach((tag, t) => {
    if (tag === null || !isBioTag(tag))
      fail(
        `${where}, position ${t} is ${quote(tag)}, not a BIO tag such as O, B-NP or I-NP. For tags that mark no spans, use accuracy.`,
      );
    const [type, last] = [tag.slice(2), spans.at(-1)];
    if (tag[0] === "I" && last?.end === t && last.type === type) last.end++;
    else if (tag[0] === "B" || (tag[0] === "I" && !isStrict)) spans.push({ type, start: t, end: t + 1 });
  });
  return spans;
}

/**
 * Precision, recall and F1 over whole spans. An I-X that continues nothing begins a span in "lenient"
 * mode (the default, as in the CoNLL evaluation), and is ignored in "strict" mode.
 */
export function spanScores(
  gold: Listed<string>,
  predicted: Listed<string>,
  options: { mode?: "lenient" | "strict" } = {},
): SpanScores {
  checkOptions("spanScores", options, ["mode"]);
  const { mode = "lenient" } = options;
  checkChoice("mode", mode, ["lenient", "strict"]);
  const sequences = aligned(gold, predicted).map((sequence, n) => {
    const wanted = spansOf(sequence.gold, mode === "strict", `gold sequence ${n}`);
    const found = spansOf(sequence.predicted, mode === "strict", `predicted sequence ${n}`);
    const byStart = new Map(wanted.map((span) => [span.start, span]));
    return {
      wanted,
      found,
      right: found.filter(
        ({ type, start, end }) => byStart.get(start)?.end === end && byStart.get(start)?.type === type,
      ),
    };
  });
  const [right, found, wanted] = (["right", "found", "wanted"] as const).map((kind) =>
    sequences.flatMap((each) => each[kind].map(({ type }) => type)),
  );
  const count = (types: string[], type: string): number => types.filter((each) => each === type).length;
  const types = [...new Set([...wanted, ...found])].sort().map((type) => ({
    type,
    ...precisionRecall(count(right, type), count(found, type), count(wanted, type)),
  }));
  return { mode, ...precisionRecall(right.length, found.length, wanted.length), types };
}
