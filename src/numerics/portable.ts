// Engines differ in the last bit of Math.exp and its kin, and a network's fit magnifies that to its fourth digit.
// These give the same bits in Node and in every browser.
export { default as log1p } from "@stdlib/math-base-special-log1p";
export { default as tanh } from "@stdlib/math-base-special-tanh";
export { exp } from "./exp";
