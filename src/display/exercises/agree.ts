// Whether an answer is the expected value, whichever way either is held.
import { isList, isRecord } from "../../checks/arguments";
import { areSameFormula } from "../../explain/derive/same-formula";

/** What mathjs's `parse`, `simplify` and `derivative` give. */
export const isFormula = (value: unknown): boolean => isRecord(value) && value.isNode === true;

/** With every product written out, so that it is read again as it was meant. */
export const formulaText = (formula: unknown): string =>
  (formula as { toString(options: object): string }).toString({ parenthesis: "auto", implicit: "show" });

/** mathjs's numbers and matrices become plain ones, and so does a BigInt that a float can hold. */
export function plain(value: unknown): unknown {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (!isRecord(value)) return value;
  if (value.isFraction === true || value.isBigNumber === true) return Number(value.valueOf());
  return value.isMatrix === true ? value.valueOf() : value;
}

/** Such as "Map". Unlike `instanceof`, this also knows a value from another context, as on stock tslab. */
export function className(value: unknown): string {
  return isList(value) ? "Array" : Object.prototype.toString.call(value).slice("[object ".length, -1);
}

type Close = (got: number, expected: number) => boolean;

/** Nothing is relatively close to 0, so there the tolerance is absolute. */
export function relativelyClose(tolerance: number): Close {
  return (got, expected) =>
    Number.isFinite(expected) && Math.abs(got - expected) <= tolerance * (Math.abs(expected) || 1);
}

export function agree(answer: unknown, wanted: unknown, isClose: Close): boolean {
  const [got, expected] = [plain(answer), plain(wanted)];
  const same = (a: unknown, b: unknown): boolean => agree(a, b, isClose);
  if (got === expected || Object.is(got, expected)) return true;
  if (isFormula(got) || isFormula(expected))
    return isFormula(got) && isFormula(expected) && areSameFormula(formulaText(got), formulaText(expected));
  if (className(got) !== className(expected)) return false;
  const [ours, theirs] = [got, expected] as never[];
  switch (className(expected)) {
    case "Number":
      return isClose(ours, theirs);
    case "Array":
      return inOrder(Array.from(ours), Array.from(theirs), same);
    case "Set":
    case "Map":
      return inAnyOrder([...(ours as unknown[])], [...(theirs as unknown[])], same);
    case "Date":
      return Number(ours) === Number(theirs);
    case "RegExp":
    case "Error":
      return String(ours) === String(theirs);
    case "Object":
      return inOrder(sortedEntries(ours), sortedEntries(theirs), same);
  }
  return false;
}

type Same = (a: unknown, b: unknown) => boolean;

function inOrder(got: unknown[], expected: unknown[], same: Same): boolean {
  return got.length === expected.length && expected.every((item, k) => same(got[k], item));
}

function inAnyOrder(got: unknown[], expected: unknown[], same: Same): boolean {
  const left = new Set(got.keys());
  const takeTwin = (item: unknown): boolean => left.delete([...left].find((k) => same(got[k], item)) ?? -1);
  return got.length === expected.length && expected.every(takeTwin);
}

function sortedEntries(record: object): unknown[] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}
