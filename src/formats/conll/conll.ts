// CoNLL column files: a token on each line, its fields apart by spaces or tabs, and a blank line after a sentence.
import { checkOptions } from "../../checks/arguments";
import { fail, list, plural, quote } from "../../checks/errors";
import { checkNames } from "../../checks/names";
import type { Token } from "../../models/linear/features/templates";
import { isKeyAndValue, lineReader, mayBeSpace } from "./lines";
import { checkSentences, formatField, groupSentences, tokenMaker } from "./sentences";
import { givenText, readMarkedText, THE_TEXT, withoutMark, writeText } from "../text";

const DOCUMENT_START = /^[ \t]*-DOCSTART-([ \t]|$)/;

export type ConllOptions = {
  /** The name of each field of a line, in order. */
  columns: readonly string[];
};

export type ReadConllOptions = ConllOptions & {
  /** "utf-8" by default. */
  encoding?: string;
};

/** Reads sentences of tokens, whose fields are named by `columns`. Comments above a sentence are skipped. */
export function readConll(path: string, options: ReadConllOptions): Token[][] {
  checkOptions("readConll", options, ["columns", "encoding"]);
  const columns = checkNames("columns", options.columns);
  return sentencesIn(withoutMark(readMarkedText(path, options.encoding)), path, columns);
}

/** As `readConll`, from the text itself. */
export function parseConll(text: string, options: ConllOptions): Token[][] {
  checkOptions("parseConll", options, ["columns"]);
  return sentencesIn(withoutMark(givenText(text)), THE_TEXT, checkNames("columns", options.columns));
}

function sentencesIn(whole: string, path: string, columns: readonly string[]): Token[][] {
  const makeToken = tokenMaker(columns);
  const { splitFields, isComment } = lineReader(whole, columns);
  return groupSentences(whole, (text, line, sentence) => {
    if (DOCUMENT_START.test(text)) return "break";
    if (sentence.length === 0 && isComment(text)) return undefined;
    if (isKeyAndValue(text))
      fail(`${path}, line ${line} is a comment inside a sentence. Is a blank line missing before it?`);
    const fields = splitFields(text);
    if (fields.length !== columns.length)
      fail(
        `${path}, line ${line} has ${plural(fields.length, "field")}, but columns names ${columns.length} (${list(columns)}): ${quote(text)}`,
      );
    return makeToken(fields);
  });
}

/** Writes the fields `columns` of each token, apart by tabs. */
export function writeConll(
  sentences: readonly (readonly Token[])[],
  path: string,
  options: ConllOptions,
): void {
  checkOptions("writeConll", options, ["columns"]);
  const columns = checkNames("columns", options.columns);
  checkSentences(sentences);
  const lines = sentences.map((tokens, n) =>
    tokens.map((token, t) => formatToken(token, columns, `sentence ${n}, token ${t}`)),
  );
  const joined = (): string => lines.map((sentence) => `${sentence.join("\n")}\n\n`).join("");
  const { isComment } = lineReader(joined(), columns);
  // A comment starts at the margin, so a space keeps a token from being read as one.
  for (const sentence of lines) if (isComment(sentence[0])) sentence[0] = ` ${sentence[0]}`;
  writeText(path, joined());
}

function formatToken(token: Token, columns: readonly string[], where: string): string {
  const line = columns
    .map((column, k) =>
      isReadableBlank(token[column], columns, k)
        ? token[column]
        : formatField(token, column, where, columns.length > 1),
    )
    .join("\t");
  if (DOCUMENT_START.test(line)) fail(`${where} is -DOCSTART-, which would not be read as a token`);
  return /[^ \t]/.test(line) ? line : fail(`${where} has only spaces, and would be read as a blank line`);
}

/** Spaces alone, or an empty field between two others. */
function isReadableBlank(field: unknown, columns: readonly string[], k: number): boolean {
  if (field === "") return k > 0 && k < columns.length - 1;
  return typeof field === "string" && /^ +$/.test(field) && mayBeSpace(columns, k);
}
