import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fail, quote } from "../checks/errors";

/** JavaScript's longest string is a little over this. */
const MOST_BYTES = 500_000_000;
const NAME_THE_ENCODING =
  'Name the file\'s encoding with the encoding option, such as "euc-kr", "windows-1252" or "utf-16le".';

/** A file's text, without a byte order mark. `advice` is for bytes that don't decode. */
export function decodeFile(path: string, encoding = "utf-8", advice = NAME_THE_ENCODING): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return fail(`${path} can't be read as ${encoding}. ${advice}`);
  }
}

/** As `decodeFile`, with accents and Hangul composed, so that the same word is always the same string. */
export function readText(path: string, encoding?: string, advice = NAME_THE_ENCODING): string {
  const text = decodeFile(path, encoding, advice);
  return text.includes("\0")
    ? fail(`${path} holds NUL characters, so it is not text in this encoding. ${advice}`)
    : text.normalize("NFC");
}

function checkPath(path: unknown): void {
  if (typeof path !== "string") fail(`the path is ${quote(path)}; it must be a string`);
}

function readBytes(path: string): Uint8Array {
  checkPath(path);
  try {
    const { size } = statSync(path);
    if (size > MOST_BYTES)
      throw new Error(`it has ${Math.round(size / 1e6)} MB, and the limit is ${MOST_BYTES / 1e6} MB`);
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
