// Engines differ in the last bit of Math.exp and its kin, and a network's fit magnifies that to its fourth digit.
// These give the same bits in Node and in every browser.
import { once } from "./once";

type Elementary = (x: number) => number;

function onFirstUse(load: () => Elementary): Elementary {
  const loaded = once(load);
  return (x) => loaded()(x);
}

export const exp = onFirstUse(() => require("@stdlib/math-base-special-exp"));
export const log1p = onFirstUse(() => require("@stdlib/math-base-special-log1p"));
export const tanh = onFirstUse(() => require("@stdlib/math-base-special-tanh"));
