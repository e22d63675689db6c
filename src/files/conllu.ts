// CoNLL-U, the format of Universal Dependencies: ten fields apart by tabs, with "_" for one that is not given.
import { fail, plural, quote } from "../checks/errors";
import type { Token } from "../features/templates";
import { checkSentences, fieldOf, sentencesOf, tokenMaker } from "./sentences";
import { readText, writeText } from "./text";

const FIELDS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"];
const MAY_HOLD_SPACE = ["form", "lemma", "misc"];
/** "1-2" spans the words of a contraction, and "1.1" is an empty node. Neither is a word. */
const NOT_A_WORD = /^([1-9]\d*-[1-9]\d*|\d+\.[1-9]\d*)$/;

/**
 * The lines that are no words (comments, ranges and empty nodes) stay with the word that they follow,
 * or with the first word. A symbol keeps them out of sight, and yet `{ ...token, upos }` copies them.
 */
const AROUND = Symbol("other lines");
type Word = Token & { [AROUND]?: { before: string[]; after: string[] } };

/** Sentences of words, each with `id`, `form`, `lemma`, `upos`, `xpos`, `feats`, `head`, `deprel`, `deps` and `misc`. */
export function readConllu(path: string): Token[][] {
  const tokenOf = tokenMaker(FIELDS);
  let waiting: string[] = [];
  return sentencesOf(
    readText(path, "utf-8", "CoNLL-U files are always UTF-8, so save it as that."),
    (text, line, sentence) => {
      const where = `${path}, line ${line}`;
      // A word's line starts with its number, so no word is taken for a comment.
      const fields = text.startsWith("#") ? undefined : fieldsOf(text, where);
      const last = sentence.at(-1) as Word | undefined;
      if (!fields || NOT_A_WORD.test(fields[0]))
        return void (last ? (last[AROUND] ??= { before: [], after: [] }).after : waiting).push(text);
      if (fields[0] !== String(sentence.length + 1))
        fail(
          `${where} has the ID ${quote(fields[0])}, where word ${sentence.length + 1} should be${fields[0] === "1" ? ". Is a blank line missing before it?" : ""}`,
        );
      const word: Word = tokenOf(fields);
      if (waiting.length > 0) [word[AROUND], waiting] = [{ before: waiting, after: [] }, []];
      return word;
    },
  );
}

function fieldsOf(text: string, where: string): string[] {
  const fields = text.replace(/(?<! ) +$/, "").split("\t");
  if (fields.length !== FIELDS.length)
    fail(
      `${where} has ${plural(fields.length, "field")}, but CoNLL-U has 10, with a tab between them: ${quote(text)}`,
    );
  const empty = fields.indexOf("");
  if (empty >= 0)
    fail(
      `${where} has an empty ${FIELDS[empty].toUpperCase()}; CoNLL-U writes _ for a field that is not given`,
    );
  return fields;
}

/** Writes sentences of words. A missing field becomes `_`. What `readConllu` read keeps its comments and ranges. */
export function writeConllu(sentences: readonly (readonly Token[])[], path: string): void {
  checkSentences(sentences);
  function linesOf(word: Word, t: number, where: string): string[] {
    const id = String(t + 1);
    if ((word.id ?? id) !== id)
      fail(`${where} has the id ${quote(word.id)}, but is word ${id} of its sentence`);
    const fields = FIELDS.map((field) =>
      field === "id"
        ? id
        : field !== "form" && word[field] === undefined
          ? "_"
          : fieldOf(word, field, where, MAY_HOLD_SPACE.includes(field)),
    );
    const { before = [], after = [] } = word[AROUND] ?? {};
    return [...before, fields.join("\t"), ...after];
  }
  writeText(
    path,
    sentences
      .map(
        (words, n) =>
          `${words.flatMap((word, t) => linesOf(word, t, `sentence ${n}, token ${t}`)).join("\n")}\n\n`,
      )
      .join(""),
  );
}
