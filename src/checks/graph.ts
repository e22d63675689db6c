// A graphical model, as each variable with those that it depends on directly.
import { checkList, checkRecord } from "./arguments";
import { fail, list, quote } from "./errors";
import { namesOf } from "./names";

export type Parents = Readonly<Record<string, readonly string[]>>;

/** The variables as they were listed. Every parent must be one of them, but cycles pass. */
export function variablesOf(parents: Parents): readonly string[] {
  checkRecord("parents", parents);
  const names = namesOf(parents);
  for (const name of names) {
    checkList(`parents.${name}`, parents[name]);
    for (const parent of parents[name])
      if (!names.includes(parent))
        fail(
          `parents.${name} names ${quote(parent)}, but the variables are ${list(names)}. Give it an entry, with [] if it has no parents.`,
        );
  }
  return names;
}

/** The variables, each after its parents and otherwise as they were listed. */
export function parentsFirst(parents: Parents): string[] {
  const ordered = new Set<string>();
  function visit(name: string, children: readonly string[]): void {
    if (children.includes(name))
      fail(`parents has a cycle: ${[name, ...children.slice(children.indexOf(name)).reverse()].join(" → ")}`);
    if (ordered.has(name)) return;
    for (const parent of parents[name]) visit(parent, [...children, name]);
    ordered.add(name);
  }
  for (const name of variablesOf(parents)) visit(name, []);
  return [...ordered];
}
