// Pieces of a word. Lengths count characters, so no cut falls inside an emoji or a rare Han character.

const SURROGATE = /[\ud800-\udfff]/;

export function prefixOf(word: string, length: number): string {
  return SURROGATE.test(word) ? [...word].slice(0, length).join("") : word.slice(0, length);
}

export function suffixOf(word: string, length: number): string {
  return SURROGATE.test(word) ? [...word].slice(-length).join("") : word.slice(-length);
}

/** Each run of capitals becomes X, of small letters x, of caseless letters such as Hangul o, and of digits 9. */
export function shapeOf(word: string): string {
  return word.replace(
    /([\p{Lu}\p{Lt}]+)|(\p{Ll}+)|([\p{Lo}\p{Lm}][\p{Lo}\p{Lm}\p{M}]*)|\p{N}+/gu,
    (_, upper, lower, caseless) => (upper ? "X" : lower ? "x" : caseless ? "o" : "9"),
  );
}
