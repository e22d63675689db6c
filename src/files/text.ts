import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fail, quote } from "../checks/errors";

/** A file's text, with composed accents and Hangul, and without a byte order mark. */
export function readText(path: string, encoding = "utf-8"): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).normalize("NFC");
  } catch {
    return fail(
      `${path} can't be read as ${encoding}. Name the file's encoding with the encoding option, such as "euc-kr", "windows-1252" or "utf-16le".`,
    );
  }
}

export function readBytes(path: string): Uint8Array {
  if (typeof path !== "string") fail(`the path is ${quote(path)}; it must be a string`);
  try {
    return readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return fail(
      code === "ENOENT" ? `there is no file at ${resolve(path)}` : `${path} can't be read: ${message}`,
    );
  }
}
