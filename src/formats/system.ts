// What the readers and writers need of the machine. A published page is bundled with its own in place of this.
// In a browser Node's modules are empty, and a bundler would warn of each name that is imported from one.
import fs from "node:fs";
import paths from "node:path";
import { fail } from "../checks/errors";

const iconv = (): typeof import("iconv-lite") => require("iconv-lite");

export function knowsEncoding(encoding: string): boolean {
  return iconv().encodingExists(encoding);
}

/** Undefined if some bytes are no text in this encoding. A byte order mark stays. */
export function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  const text = iconv().decode(bytes as Buffer, encoding, { stripBOM: false });
  // Bad bytes become U+FFFD. A Unicode file may hold that itself, and then the text gives the same bytes back.
  const isWhole =
    !text.includes("\ufffd") ||
    (/^utf/i.test(encoding) && iconv().encode(text, encoding, { addBOM: false }).equals(bytes));
  return isWhole ? text : undefined;
}

/** `checkSize` is called before anything is read. */
export function readBytes(path: string, checkSize: (bytes: number) => void): Uint8Array {
  checkSize(reading(path, () => fs.statSync(path).size));
  return reading(path, () => fs.readFileSync(path));
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return fail(
      code === "ENOENT" ? `there is no file at ${paths.resolve(path)}` : `${path} can't be read: ${message}`,
    );
  }
}

/** Replaces the file in one step, so a failure leaves the old one whole. */
export function writeFile(path: string, text: string): void {
  try {
    replace(fs.existsSync(path) ? fs.realpathSync(path) : path, text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    fail(
      `${paths.resolve(path)} can't be written: ${code === "ENOENT" ? "its folder doesn't exist" : message}`,
    );
  }
}

function replace(path: string, text: string): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  // A device or a pipe is to be written to, not replaced.
  if (old && !old.isFile()) return fs.writeFileSync(path, text);
  const draft = paths.join(paths.dirname(path), `.draft-${crypto.randomUUID()}`);
  try {
    // Node's permission model, under which work is marked, bars a flush.
    fs.writeFileSync(draft, text, { mode: old?.mode, flush: !process.permission });
    if (old) fs.chmodSync(draft, old.mode);
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
