// tslab's TypeScript knows the JavaScript of 2022, and Node 18. What the running engine has besides is no error.
import type { Diagnostic } from "tslab/dist/converter";
import { withUsableTable } from "./arquero";

/** These are used so often that they should keep their types. The rest are `any`. */
const NEWER_METHODS = ["Array", "ReadonlyArray"]
  .map(
    (name) => `
interface ${name}<T> {
  findLast(predicate: (value: T, index: number, array: readonly T[]) => unknown, thisArg?: any): T | undefined;
  findLastIndex(predicate: (value: T, index: number, array: readonly T[]) => unknown, thisArg?: any): number;
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, deleteCount?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
}`,
  )
  .join("");

/** Node's types take most of the compiler's start. Until a cell needs them, and on a page, this stands in. */
const CONSOLE_ONLY = `\ndeclare var console: Record<"log" | "info" | "warn" | "error" | "table", (...data: any[]) => void>;`;

/** A file's text as the compiler should read it. */
export function withAdditions(
  path: string,
  text: string | undefined,
  withNodeTypes: boolean,
): string | undefined {
  return path.endsWith("/lib.es2022.d.ts")
    ? text + NEWER_METHODS + (withNodeTypes ? "" : CONSOLE_ONLY)
    : withUsableTable(path, text);
}

const builtin = (name: string): object | undefined => globalThis.process?.getBuiltinModule?.(name);
const globals = globalThis as unknown as Record<string, { prototype?: object } | undefined>;

/** The compiler's further explanations of an error come at the same place, and go with it. */
export function withoutFalseAlarms(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const excusable = diagnostics.filter(({ fileName, messageText }) => !fileName && engineHas(messageText));
  const isFirstAt = (each: Diagnostic): boolean =>
    diagnostics.find(({ start }) => start.offset === each.start.offset) === each;
  return diagnostics.filter(
    ({ start }) => !excusable.some((each) => isFirstAt(each) && each.start.offset === start.offset),
  );
}

/** The source, with the lines of these errors left unchecked. */
export function suppressErrors(source: string, diagnostics: readonly Diagnostic[]): string {
  const lines = new Set(diagnostics.map(({ start }) => start.line));
  return source
    .split("\n")
    .map((line, k) => (lines.has(k) ? `// @ts-ignore\n${line}` : line))
    .join("\n");
}

function engineHas(complaint: string): boolean {
  const [, global] = /^Cannot find name '(\w+)'/.exec(complaint) ?? [];
  const [, module] = /^Cannot find module '(.+?)'/.exec(complaint) ?? [];
  const [, from, exported] = /'"(.+?)"' has no exported member (?:named )?'(\w+)'/.exec(complaint) ?? [];
  const [, member, type] = /^Property '(\w+)' does not exist on type '(.+?)'\.(?: |$)/.exec(complaint) ?? [];
  if (member && type.startsWith('Record<"log"')) return member in console;
  if (global) return global in globals && !(global in {});
  if (module) return builtin(module) !== undefined;
  if (from) return exported in (builtin(from) ?? {});
  return member !== undefined && member in Object(sampleValue(type));
}

/** Something that has the members of a built-in type, which is given as the compiler writes it. */
function sampleValue(type: string): unknown {
  const [, module] = /^typeof import\("(.+)"\)$/.exec(type) ?? [];
  if (module) return builtin(module);
  if (/^(string$|"|`)/.test(type)) return "";
  if (type.endsWith("]")) return [];
  const [, name = "", isClass] =
    /^(?:Readonly)?(\w+?)(Constructor)?(?:<.*>)?$/.exec(type.replace(/^typeof (\w+)$/, "$1Constructor")) ??
    [];
  if (/^(IterableIterator|Generator)$/.test(name)) return [].values();
  const value = globals[name] ?? globals[name.toLowerCase()];
  return isClass ? value : (value?.prototype ?? value);
}
