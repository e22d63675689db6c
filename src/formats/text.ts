import { checkOptions } from "../checks/arguments";
import { fail, quote } from "../checks/errors";
import { checkIsText } from "./signatures";
import { decoded, knowsEncoding, readBytes, writeFile } from "./system";

/** JavaScript's longest string is a little over the first. A table takes several times its size in memory. */
const MOST_BYTES = 500_000_000;
const MOST_DATA_BYTES = 200_000_000;
const NAME_THE_ENCODING =
  'Name the file\'s encoding with the encoding option, such as "euc-kr", "windows-1252" or "utf-16le".';

export const BYTE_ORDER_MARK = "\ufeff";

/** A file's text, without a byte order mark. `advice` is for bytes that don't decode. */
export function decodeFile(path: string, encoding: string, advice: string): string {
  return withoutMark(textIn(path, encoding, advice, MOST_BYTES));
}

export type ReadTextOptions = {
  /** "utf-8" by default. */
  encoding?: string;
};

/**
 * A file's text, with every line ended by "\n". Accents and Hangul are composed, so that the same word is always
 * the same string.
 */
export function readText(path: string, options: ReadTextOptions = {}): string {
  checkOptions("readText", options, ["encoding"]);
  return withoutMark(readMarkedText(path, options.encoding)).replace(/\r\n?/g, "\n");
}

/** What the messages of a `parse*` function call its argument. */
export const THE_TEXT = "the text";

/** The argument of a `parse*` function, as if it had been read from a file. */
export function givenText(text: string): string {
  return typeof text === "string"
    ? text.normalize("NFC")
    : fail(`the text is ${quote(text)}; it must be a string`);
}

/** A byte order mark and the ends of lines stay as they are. */
export function readMarkedText(path: string, encoding = "utf-8", advice = NAME_THE_ENCODING): string {
  const text = textIn(path, encoding, advice, MOST_DATA_BYTES);
  return text.includes("\0")
    ? fail(`${path} holds NUL characters, so it is not text in this encoding. ${advice}`)
    : text.normalize("NFC");
}

export function withoutMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

/** NUL is no text, and half of a surrogate pair has no UTF-8. */
export function isWritable(text: string): boolean {
  return !/[\0\p{Cs}]/u.test(text);
}

function textIn(path: string, encoding: string, advice: string, most: number): string {
  if (typeof encoding !== "string" || !knowsEncoding(encoding))
    fail(`there is no encoding ${quote(encoding)}; name one such as "utf-8", "euc-kr" or "windows-1252"`);
  const bytes = readBytes(checkedPath(path), (size) => {
    if (size > most)
      fail(`${path} can't be read: it has ${Math.round(size / 1e6)} MB, and the limit is ${most / 1e6} MB`);
  });
  checkIsText(path, bytes);
  return decoded(bytes, encoding) ?? fail(`${path} can't be read as ${encoding}. ${advice}`);
}

function checkedPath(path: unknown): string {
  return typeof path === "string" ? path : fail(`the path is ${quote(path)}; it must be a string`);
}

export function writeText(path: string, text: string): void {
  writeFile(checkedPath(path), text);
}
