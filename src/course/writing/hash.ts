import { createHash } from "node:crypto";

/** A name for a text, which changes when the text does. */
export function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** Tells whether a file was edited. Git changes the ends of lines on Windows, which is no edit. */
export function digest(content: string | Uint8Array): string {
  return shortHash(Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n"));
}
