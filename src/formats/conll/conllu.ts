// CoNLL-U, the format of Universal Dependencies: ten fields apart by tabs, with "_" for one that is not given.
// In CoNLL-U Plus, a first line "# global.columns = ID FORM …" names other fields.
import { fail, plural, quote, within } from "../../checks/errors";
import { checkNames, entry } from "../../checks/names";
import type { Token } from "../../models/linear/features/templates";
import { range } from "../../numerics/arrays";
import { checkSentences, formatField, groupSentences, tokenMaker } from "./sentences";
import { givenText, readMarkedText, THE_TEXT, withoutMark, writeText } from "../text";

const FIELDS: readonly string[] = [
  "id",
  "form",
  "lemma",
  "upos",
  "xpos",
  "feats",
  "head",
  "deprel",
  "deps",
  "misc",
];
const HOLD_NO_SPACE = ["upos", "xpos", "feats", "head", "deprel", "deps"];
/** "1-2" spans the words of a contraction, and "1.1" is an empty node. Neither is a word. */
const NOT_A_WORD = /^([1-9]\d*-[1-9]\d*|\d+\.[1-9]\d*)$/;
const DECLARATION = /^#\s*global\.columns\s*=\s*(\S.*)/;

/**
 * The lines that are no words (comments, ranges and empty nodes) stay with the word that they follow,
 * or with the first word. A symbol keeps them out of sight, and yet `{ ...token, upos }` copies them.
 */
const AROUND = Symbol("other lines");
/** The fields of the CoNLL-U Plus file that a word came from. */
const DECLARED = Symbol("declared fields");
type OtherLine = string | Token;
type Word = Token & {
  [AROUND]?: { before: OtherLine[]; after: OtherLine[] };
  [DECLARED]?: readonly string[];
};

/**
 * Sentences of words, each with `id`, `form`, `lemma`, `upos`, `xpos`, `feats`, `head`, `deprel`, `deps` and `misc`.
 * In CoNLL-U Plus they have the fields that the file names, in lower case.
 */
export function readConllu(path: string): Token[][] {
  return sentencesIn(
    readMarkedText(path, "utf-8", "CoNLL-U files are always UTF-8, so save it as that."),
    path,
  );
}

/** As `readConllu`, from the text itself. */
export function parseConllu(text: string): Token[][] {
  return sentencesIn(givenText(text), THE_TEXT);
}

function sentencesIn(marked: string, path: string): Token[][] {
  let [columns, makeToken] = [FIELDS, tokenMaker(FIELDS)];
  let waiting: OtherLine[] = [];
  return groupSentences(withoutMark(marked), (text, line, sentence) => {
    const where = `${path}, line ${line}`;
    const keep = (other: OtherLine): undefined => {
      const last = sentence.at(-1) as Word | undefined;
      (last ? (last[AROUND] ??= { before: [], after: [] }).after : waiting).push(other);
    };
    if (isComment(text, columns)) {
      const declared = declaredIn(text, where);
      if (declared) [columns, makeToken] = [declared, tokenMaker(declared)];
      return keep(text);
    }
    const word: Word = makeToken(splitFields(text, columns, where));
    if (NOT_A_WORD.test(word.id ?? "")) return keep(word);
    if (word.id !== undefined && word.id !== String(sentence.length + 1))
      fail(
        `${where} has the ID ${quote(word.id)}, where word ${sentence.length + 1} should be${word.id === "1" ? ". Is a blank line missing before it?" : ""}`,
      );
    if (columns !== FIELDS) word[DECLARED] = columns;
    if (waiting.length > 0) [word[AROUND], waiting] = [{ before: waiting, after: [] }, []];
    return word;
  });
}

/** Where a word's line starts with its number, no word is taken for a comment. Elsewhere "#" can be a form. */
function isComment(text: string, columns: readonly string[]): boolean {
  if (!text.startsWith("#")) return false;
  return columns[0] === "id" || /^#+ /.test(text) || text.split("\t").length !== columns.length;
}

function declaredIn(comment: string, where: string): readonly string[] | undefined {
  const names = DECLARATION.exec(comment)?.[1].trim().toLowerCase().split(/\s+/);
  if (!names) return undefined;
  return String(names) === String(FIELDS) ? FIELDS : within(where, () => checkNames("global.columns", names));
}

function splitFields(text: string, columns: readonly string[], where: string): string[] {
  const fields = text.replace(/(?<! ) +$/, "").split("\t");
  if (fields.length !== columns.length)
    fail(
      `${where} has ${plural(fields.length, "field")}, but ${columns === FIELDS ? "CoNLL-U has" : "global.columns names"} ${columns.length}, with a tab between them: ${quote(text)}${fields.length > columns.length ? readConllHint(columns, fields.length) : ""}`,
    );
  const empty = fields.indexOf("");
  if (empty >= 0)
    fail(
      `${where} has an empty ${columns[empty].toUpperCase()}; CoNLL-U writes _ for a field that is not given`,
    );
  return fields;
}

function readConllHint(columns: readonly string[], count: number): string {
  const names = range(count).map((k) => JSON.stringify(columns[k] ?? `field${k + 1}`));
  return `. If every word has ${count}, use readConll with columns: [${names.join(", ")}]. It also gives ranges such as 1-2 as tokens.`;
}

/**
 * Writes sentences of words. A missing field becomes `_`. What `readConllu` read keeps its comments and ranges,
 * and the fields of CoNLL-U Plus.
 */
export function writeConllu(sentences: readonly (readonly Token[])[], path: string): void {
  checkSentences(sentences);
  const columns = columnsFor(sentences.flat());
  const declaration = columns === FIELDS ? "" : `# global.columns = ${columns.join(" ").toUpperCase()}\n`;
  const blocks = sentences.map((words, n) =>
    words
      .flatMap((word, t) => formatWord(word, String(t + 1), columns, `sentence ${n}, token ${t}`))
      .join("\n"),
  );
  writeText(path, declaration + blocks.map((block) => `${block}\n\n`).join(""));
}

/** The usual ten or, for words from CoNLL-U Plus, their own fields and any of the ten that were added. */
function columnsFor(words: readonly Word[]): readonly string[] {
  const declared = [...new Set(words.map((word) => word[DECLARED]))].flatMap((columns) => columns ?? []);
  if (declared.length === 0) return FIELDS;
  const given = FIELDS.filter((field) => words.some((word) => word[field] !== undefined));
  return [...new Set([...declared, ...given])];
}

function formatWord(word: Word, id: string, columns: readonly string[], where: string): string[] {
  if ((word.id ?? id) !== id)
    fail(`${where} has the id ${quote(word.id)}, but is word ${id} of its sentence`);
  const line = columns
    .map((field) => {
      if (field === "id") return id;
      if (field !== "form" && word[field] === undefined) return "_";
      return formatField(word, field, where, !HOLD_NO_SPACE.includes(field));
    })
    .join("\t");
  if (isComment(line, columns)) fail(`${where} would be read as a comment: ${quote(line)}`);
  const written = (other: OtherLine): string[] => {
    if (typeof other !== "string") return [columns.map((field) => entry(other, field) ?? "_").join("\t")];
    // A file has one declaration, and it must be true of the file.
    const declared = declaredIn(other, where);
    return declared && (declared !== FIELDS || columns !== FIELDS) ? [] : [other];
  };
  const { before = [], after = [] } = word[AROUND] ?? {};
  return [...before.flatMap(written), line, ...after.flatMap(written)];
}
