import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fail, quote } from "../checks/errors";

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

/** As `decodeFile`, with accents and Hangul composed, so that the same word is always the same string. */
export function readText(path: string, encoding?: string, advice?: string): string {
  return withoutMark(readMarkedText(path, encoding, advice));
}

/** As `readText`, but a byte order mark stays. */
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
  const iconv = require("iconv-lite") as typeof import("iconv-lite");
  if (typeof encoding !== "string" || !iconv.encodingExists(encoding))
    fail(`there is no encoding ${quote(encoding)}; name one such as "utf-8", "euc-kr" or "windows-1252"`);
  const bytes = readBytes(path, most);
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  // Bad bytes become U+FFFD. A Unicode file may hold that itself, and then the text gives the same bytes back.
  const isWhole =
    !text.includes("\ufffd") ||
    (/^utf/i.test(encoding) && iconv.encode(text, encoding, { addBOM: false }).equals(bytes));
  return isWhole ? text : fail(`${path} can't be read as ${encoding}. ${advice}`);
}

function checkPath(path: unknown): void {
  if (typeof path !== "string") fail(`the path is ${quote(path)}; it must be a string`);
}

function readBytes(path: string, most: number): Buffer {
  checkPath(path);
  try {
    const { size } = statSync(path);
    if (size > most)
      throw new Error(`it has ${Math.round(size / 1e6)} MB, and the limit is ${most / 1e6} MB`);
    return readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return fail(
      code === "ENOENT" ? `there is no file at ${resolve(path)}` : `${path} can't be read: ${message}`,
    );
  }
}

/** Replaces the file in one step, so a failure leaves the old one whole. */
export function writeText(path: string, text: string): void {
  checkPath(path);
  try {
    (require("write-file-atomic") as typeof import("write-file-atomic")).sync(path, text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    fail(`${resolve(path)} can't be written: ${code === "ENOENT" ? "its folder doesn't exist" : message}`);
  }
}
