import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fail, quote } from "../checks/errors";

/** JavaScript's longest string is a little over the first. A table takes several times its size in memory. */
const MOST_BYTES = 500_000_000;
const MOST_DATA_BYTES = 200_000_000;
const NAME_THE_ENCODING =
  'Name the file\'s encoding with the encoding option, such as "euc-kr", "windows-1252" or "utf-16le".';

/** A file's text, without a byte order mark. `advice` is for bytes that don't decode. */
export function decodeFile(path: string, encoding: string, advice: string, most = MOST_BYTES): string {
  const bytes = readBytes(path, most);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return fail(`${path} can't be read as ${encoding}. ${advice}`);
  }
}

/** As `decodeFile`, with accents and Hangul composed, so that the same word is always the same string. */
export function readText(path: string, encoding = "utf-8", advice = NAME_THE_ENCODING): string {
  const text = decodeFile(path, encoding, advice, MOST_DATA_BYTES);
  return text.includes("\0")
    ? fail(`${path} holds NUL characters, so it is not text in this encoding. ${advice}`)
    : text.normalize("NFC");
}

function checkPath(path: unknown): void {
  if (typeof path !== "string") fail(`the path is ${quote(path)}; it must be a string`);
}

function readBytes(path: string, most: number): Uint8Array {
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
