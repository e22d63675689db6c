// CoNLL column files: a token on each line, its fields apart by spaces or tabs, and a blank line after a sentence.
import { checkOptions } from "../checks/arguments";
import { fail, list, plural, quote } from "../checks/errors";
import { checkNames } from "../checks/names";
import type { Token } from "../features/templates";
import { checkSentences, fieldOf, sentencesOf, tokenMaker } from "./sentences";
import { readText, writeText } from "./text";

const DOCUMENT_START = "-DOCSTART-";

/** Reads sentences of tokens, whose fields are named by `columns`. The format has no comments: `#` is a token. */
export function readConll(
  path: string,
  options: { columns: readonly string[]; encoding?: string },
): Token[][] {
  checkOptions("readConll", options, ["columns", "encoding"]);
  const columns = checkNames("columns", options.columns);
  const tokenOf = tokenMaker(columns);
  return sentencesOf(readText(path, options.encoding), (text, line) => {
    const trimmed = text.replace(/^[ \t]+/, "").replace(/(?<![ \t])[ \t]+$/, "");
    // Where tabs give the right number of fields, a field may hold a space, as in "New York".
    const byTabs = trimmed.split("\t").map((field) => field.replace(/^ +|(?<! ) +$/g, ""));
    const fields =
      byTabs.length > 1 && byTabs.length === columns.length && !byTabs.includes("")
        ? byTabs
        : trimmed.split(/[ \t]+/);
    if (fields[0] === DOCUMENT_START) return "break";
    if (fields.length !== columns.length)
      fail(
        `${path}, line ${line} has ${plural(fields.length, "field")}, but columns names ${columns.length} (${list(columns)}): ${quote(text)}`,
      );
    return tokenOf(fields);
  });
}

/** Writes the fields `columns` of each token, apart by tabs. */
export function writeConll(
  sentences: readonly (readonly Token[])[],
  path: string,
  options: { columns: readonly string[] },
): void {
  checkOptions("writeConll", options, ["columns"]);
  const columns = checkNames("columns", options.columns);
  checkSentences(sentences);
  const lineOf = (token: Token, where: string): string => {
    const fields = columns.map((column) => fieldOf(token, column, where, columns.length > 1));
    return fields[0] === DOCUMENT_START
      ? fail(`${where} is ${DOCUMENT_START}, which would not be read as a token`)
      : `${fields.join("\t")}\n`;
  };
  writeText(
    path,
    sentences
      .map(
        (tokens, n) => `${tokens.map((token, t) => lineOf(token, `sentence ${n}, token ${t}`)).join("")}\n`,
      )
      .join(""),
  );
}
