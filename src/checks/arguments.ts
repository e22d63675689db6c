import { fail, list, quote } from "./errors";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === "object" &&
    value !== null &&
    !isList(value) &&
    !(value instanceof Promise || value instanceof Map)
  );
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function checkRecord(what: string, value: unknown): void {
  if (!isRecord(value)) fail(`${what} must be an object of names and values, but is ${quote(value)}`);
}

export function checkList(what: string, value: unknown): void {
  if (!isList(value)) fail(`${what} must be a list, but is ${quote(value)}`);
}

/** Without the members that are undefined: such an option counts as left out. */
export function given<O extends object>(options: O): O {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as O;
}

/** A misspelt option would otherwise be ignored in silence. */
export function checkOptions(caller: string, options: unknown, known: readonly string[]): void {
  if (!isRecord(options)) fail(`${caller} takes an object with ${list(known)}, but got ${quote(options)}`);
  const unknown = Object.keys(options).find((key) => !known.includes(key) && options[key] !== undefined);
  if (unknown !== undefined) fail(`${caller} has no option ${quote(unknown)}; it takes ${list(known)}`);
}

/** Any number but NaN. */
export function checkNumber(what: string, value: unknown): asserts value is number {
  if (typeof value !== "number" || Number.isNaN(value)) fail(`${what} is ${quote(value)}, not a number`);
}

export function checkFinite(what: string, value: unknown): asserts value is number {
  if (!Number.isFinite(value)) fail(`${what} is ${quote(value)}, not a finite number`);
}

export function checkPositive(what: string, value: unknown): asserts value is number {
  checkFinite(what, value);
  if (value <= 0) fail(`${what} is ${value}; it must be above 0`);
}

export function checkNotNegative(what: string, value: unknown): asserts value is number {
  checkFinite(what, value);
  if (value < 0) fail(`${what} is ${value}; it must be 0 or more`);
}

export function checkCount(what: string, value: unknown, least = 0): asserts value is number {
  if (!Number.isInteger(value) || (value as number) < least) {
    fail(`${what} is ${quote(value)}; it must be a whole number, ${least} or more`);
  }
}

export function checkChoice(what: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) fail(`${what} is ${quote(value)}; it must be one of ${list(choices)}`);
}

/** For a count that decides how much time or memory a call takes. */
export function checkCountUpTo(
  what: string,
  value: unknown,
  least: number,
  most: number,
): asserts value is number {
  checkCount(what, value, least);
  if (value > most)
    fail(`${what} is ${value.toLocaleString("en")}, and the limit is ${most.toLocaleString("en")}`);
}
