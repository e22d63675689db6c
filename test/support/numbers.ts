import fc from "fast-check";
import { expect } from "vitest";

/** Compares numbers, also inside lists and records, relative to max(|expected|, floor). */
export function expectClose(actual, expected, tolerance = 1e-12, floor = 0) {
  if (typeof expected === "object") {
    const [got, wanted] = [actual, expected].map((value) => Object.values(value));
    expect(got.length).toBe(wanted.length);
    wanted.forEach((value, k) => expectClose(got[k], value, tolerance, floor));
  } else if (actual !== expected) {
    const error = Math.abs(actual - expected) / Math.max(Math.abs(expected), floor);
    expect(error, `${actual} against ${expected}`).toBeLessThanOrEqual(tolerance);
  } else expect(actual).toBe(expected);
}

export const total = (values) => values.reduce((a, b) => a + b, 0);

/** Every path of `length` over `states`. */
export function allPaths(states, length) {
  return length === 0
    ? [[]]
    : allPaths(states, length - 1).flatMap((path) => states.map((s) => [...path, s]));
}

/** A random distribution, often with zeros. */
export const distribution = (size) =>
  fc
    .array(fc.oneof({ weight: 4, arbitrary: fc.integer({ min: 1, max: 997 }) }, fc.constant(0)), {
      minLength: size,
      maxLength: size,
    })
    .filter((weights) => total(weights) > 0)
    .map((weights) => weights.map((weight) => weight / total(weights)));

export const listOf = (arbitrary, length) => fc.array(arbitrary, { minLength: length, maxLength: length });

export const SEEDED = { seed: 20261225, numRuns: 200 };
