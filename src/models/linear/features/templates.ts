// A template says where to look, and each different thing that it finds there is a feature.
import { checkChoice, checkCount, checkList, checkOptions } from "../../../checks/arguments";
import { fail, quote } from "../../../checks/errors";
import { prefixOf, shapeOf, suffixOf } from "../../data/word-parts";

/** A word with named fields, such as `form` and `upos`. Where a token is wanted, a string is its `form`. */
export type Token = Readonly<Record<string, string>>;

/** One look at a token's field. Its options apply in the order that they stand here. */
export interface TemplatePart {
  /** "form" by default. */
  readonly field?: string;
  /** −1 is the token before, and 1 the token after. Outside the sequence, the template gives nothing. */
  readonly at?: number;
  readonly lower?: boolean;
  /** Keeps this many characters. */
  readonly prefix?: number;
  readonly suffix?: number;
  /** "McCoy-2" has the shape "XxXx-9". */
  readonly shape?: boolean;
  /** Gives a feature only where the text is in title case or capitals, or has a digit or a hyphen. */
  readonly test?: "title" | "upper" | "digit" | "hyphen";
}

/** One part, or several taken together. "bias" fires everywhere, and "first" and "last" at the two ends. */
export type Template = "bias" | "first" | "last" | TemplatePart | readonly TemplatePart[];

const affixes = [1, 2, 3].flatMap((length) => [
  { lower: true, prefix: length },
  { lower: true, suffix: length },
]);

/** A good start for tagging words: the word, its affixes, its case, and its two neighbours. */
export const wordTemplates: readonly Template[] = readTemplates([
  "bias",
  { lower: true },
  ...affixes,
  { test: "title" },
  { test: "upper" },
  { test: "digit" },
  { test: "hyphen" },
  { at: -1, lower: true },
  { at: 1, lower: true },
  "first",
  "last",
]);

const TESTS = {
  title: /^[\p{Lu}\p{Lt}]\P{Lu}*$/u,
  upper: /^(?=.*\p{Lu})\P{Ll}*$/u,
  digit: /\p{Nd}/u,
  hyphen: /-/,
};

/** A checked and frozen copy. */
export function readTemplates(templates: readonly Template[]): readonly Template[] {
  checkList("templates", templates);
  if (templates.length === 0) fail("templates is empty; list at least one, or use wordTemplates");
  const copies = templates.map((template, k) => {
    if (typeof template === "string") checkChoice(`template ${k}`, template, ["bias", "first", "last"]);
    const parts = templateParts(template).map((part) => readPart(`template ${k}`, part));
    return typeof template === "string"
      ? template
      : Array.isArray(template)
        ? Object.freeze(parts)
        : parts[0];
  });
  return Object.freeze(copies);
}

function readPart(what: string, part: TemplatePart): TemplatePart {
  checkOptions(what, part, ["field", "at", "lower", "prefix", "suffix", "shape", "test"]);
  const {
    field = "form",
    at = 0,
    lower = false,
    shape = false,
    prefix = 1,
    suffix = 1,
    test = "title",
  } = part;
  if (typeof field !== "string") fail(`${what}: field is ${quote(field)}, not a name`);
  if (!Number.isInteger(at)) fail(`${what}: at is ${quote(at)}, not a whole number`);
  checkCount(`${what}: prefix`, prefix, 1);
  checkCount(`${what}: suffix`, suffix, 1);
  checkChoice(`${what}: lower`, lower, [true, false]);
  checkChoice(`${what}: shape`, shape, [true, false]);
  checkChoice(`${what}: test`, test, ["title", "upper", "digit", "hyphen"]);
  return Object.freeze({ ...part });
}

export function templateParts(template: Template): readonly TemplatePart[] {
  return typeof template === "string" ? [] : [template].flat();
}

/** What a part sees in a field's text. A test sees "" if it passes, and otherwise nothing. */
export function look({ lower, prefix, suffix, shape, test }: TemplatePart, text: string): string | undefined {
  if (lower) text = text.toLowerCase();
  if (prefix) text = prefixOf(text, prefix);
  if (suffix) text = suffixOf(text, suffix);
  if (shape) text = shapeOf(text);
  return !test ? text : TESTS[test].test(text) ? "" : undefined;
}

/** Such as "form[-1].lower.suffix3". */
export function partName({ field = "form", at, lower, prefix, suffix, shape, test }: TemplatePart): string {
  const steps = [
    lower && "lower",
    prefix && `prefix${prefix}`,
    suffix && `suffix${suffix}`,
    shape && "shape",
    test,
  ];
  return [at ? `${field}[${at}]` : field, ...steps].filter(Boolean).join(".");
}

export function featureName(template: Template, values: readonly string[]): string {
  if (typeof template === "string") return template;
  return templateParts(template)
    .map((part, k) => (part.test ? partName(part) : `${partName(part)}=${values[k]}`))
    .join(" & ");
}
