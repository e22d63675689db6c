// What CoNLL and CoNLL-U files have in common.
import { checkList, isRecord } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import type { Token } from "../../models/linear/features/templates";
import { isWritable } from "../text";

/** Groups lines into sentences. For a line that isn't blank, `read` gives a token, nothing, or a "break". */
export function groupSentences(
  text: string,
  read: (text: string, line: number, sentence: readonly Token[]) => Token | "break" | undefined,
): Token[][] {
  const sentences: Token[][] = [[]];
  let line = 0;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const sentence = sentences[sentences.length - 1];
    const token = /^[ \t]*$/.test(content) ? "break" : read(content, line, sentence);
    if (typeof token === "object") sentence.push(token);
    else if (token === "break" && sentence.length > 0) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length > 0);
}

/** A corpus repeats its words and tags, so equal texts share one string. */
export function tokenMaker(columns: readonly string[]): (fields: readonly string[]) => Token {
  const known = new Map<string, string>();
  const blank = Object.fromEntries(columns.map((column) => [column, ""]));
  return (fields) => {
    const token = { ...blank };
    fields.forEach((field, k) => (token[columns[k]] = known.get(field) ?? (known.set(field, field), field)));
    return token;
  };
}

export function checkSentences(sentences: readonly (readonly Token[])[]): void {
  checkList("sentences", sentences);
  sentences.forEach((tokens, n) => {
    if (!Array.isArray(tokens) || tokens.length === 0 || !tokens.every(isRecord))
      fail(`sentence ${n} is ${quote(tokens)}; it must be a list of one or more tokens, each a record`);
  });
}

/** A field to write. It is refused if it would not be read back as it is. */
export function formatField(token: Token, column: string, where: string, mayHoldSpace: boolean): string {
  const text = token[column];
  if (typeof text === "string" && !isWritable(text))
    fail(`${where} has ${quote(text)} for ${column}, which holds NUL or half of a character`);
  if (
    typeof text !== "string" ||
    /^$|^[ \ufeff]| $|[\t\r\n]/.test(text) ||
    (!mayHoldSpace && text.includes(" "))
  )
    fail(
      `${where} has ${quote(text)} for ${column}; a field is text with no tab or line break, and no space ${mayHoldSpace ? "at its ends" : "in it"}`,
    );
  return text;
}
