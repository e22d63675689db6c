// A value as JSON, to be sealed or to leave a student's process. What comes back is plain data, no larger than its text.
import { isList } from "../../checks/arguments";
import { className, formulaText, isFormula, plain } from "./agree";

export type Encoded = string | boolean | null | [kind: string, content?: unknown];

export function encode(given: unknown, depth = 0): Encoded {
  const value = plain(given);
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (isFormula(value)) return ["Formula", formulaText(value)];
  if (depth > 50) throw new Error("the answer is nested too deeply, or holds itself");
  const each = (items: Iterable<unknown> | ArrayLike<unknown>): Encoded[] =>
    Array.from(items, (item) => encode(item, depth + 1));
  const kind = className(value);
  if (isList(value) || kind === "Set" || kind === "Map") return [kind, each(value as Iterable<unknown>)];
  if (kind === "Object") return [kind, each(Object.entries(value as object))];
  if (kind === "Number" || kind === "Date") return [kind, String(Number(value))];
  return ["BigInt", "RegExp", "Error"].includes(kind) ? [kind, String(value)] : [kind];
}

/** The kind of a part, such as a function or a promise, of which nothing but its kind was kept. */
export function lostPart(encoded: Encoded): string | undefined {
  if (!Array.isArray(encoded)) return undefined;
  const [kind, content] = encoded;
  if (Array.isArray(content)) return content.map(lostPart).find(Boolean);
  return content === undefined && kind !== "Undefined" ? kind : undefined;
}

export function decode(encoded: unknown): unknown {
  if (!Array.isArray(encoded)) return typeof encoded === "object" ? null : encoded;
  const [kind, content] = encoded as [string, string];
  const items = (Array.isArray(content) ? content.map(decode) : []) as [string, unknown][];
  switch (kind) {
    case "Undefined":
      return undefined;
    case "Number":
      return Number(content);
    case "Date":
      return new Date(Number(content));
    case "Array":
      return items;
    case "Set":
      return new Set(items);
    case "Map":
      return new Map(items);
    case "Object":
      return Object.fromEntries(items);
    case "Formula":
      return { isNode: true, toString: () => String(content) };
    case "BigInt":
      return BigInt(content);
  }
  // Anything else is compared by its kind and its text.
  return { [Symbol.toStringTag]: String(kind), toString: () => String(content) };
}
