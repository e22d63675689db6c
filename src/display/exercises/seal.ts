// A check's right values, in a form that can't be read or pasted as an answer. It is no secret from one who reads this.
import { fail } from "../../checks/errors";
import { decode, type Encoded } from "./values";

/** A short value's length would tell `true` from `false`. */
const BLOCK = 24;

/** A `salt` of its own, from 0 to 255, keeps two checks with one answer from looking alike. */
export function seal(content: { expected: Encoded[]; inputs?: Encoded[] }, salt: number): string {
  const json = JSON.stringify(content);
  const bytes = new TextEncoder().encode(json.padEnd(BLOCK * Math.ceil(json.length / BLOCK)));
  return btoa(Array.from([salt, ...masked(bytes, salt)], (byte) => String.fromCharCode(byte)).join(""));
}

export function unseal(sealed: string): { expected: unknown[]; inputs?: unknown[] } {
  try {
    const bytes = Uint8Array.from(atob(sealed), (character) => character.charCodeAt(0));
    const { expected, inputs } = JSON.parse(new TextDecoder().decode(masked(bytes.subarray(1), bytes[0])));
    return { expected: expected.map(decode), inputs: inputs?.map(decode) };
  } catch {
    return fail("this check's sealed text was changed. Take the cell from the handout again.");
  }
}

/** Its own inverse. Handouts hold what it made, so its numbers never change. */
function masked(bytes: Uint8Array, salt: number): Uint8Array {
  let state = salt;
  return bytes.map((byte) => byte ^ ((state = Math.imul(state + 1, 0x9e3779b1)) >>> 24));
}
