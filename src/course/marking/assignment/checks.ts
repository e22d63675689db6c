// The calls of `checkAnswer` and `checkDerivation` in a cell, and how the right answer is cut out of them.
import ts from "@tslab/typescript-for-tslab";
import MagicString from "magic-string";
import { nameCalledBy, nodesIn, parsed } from "../../../cells/checker/syntax";
import { REPORT } from "../processes";
import { namesIn, settersOf, statementsOf, type Statement } from "./statements";

/** One of a call's options. A spread, or an option whose name is worked out, has no `name`. */
export interface Option {
  readonly name?: string;
  readonly code: string;
  readonly reads: readonly string[];
}

export interface Call {
  readonly node: ts.CallExpression;
  /** Undefined unless they are written in the call. */
  readonly options?: readonly Option[];
  /** Whether it is in no loop, branch or function. */
  readonly runsOnce: boolean;
}

const CHECKS = ["checkAnswer", "checkDerivation"];

/** The names that a notebook has for those. */
export function aliasesIn(sources: readonly string[]): string[] {
  const imports = sources.flatMap((source) => nodesIn(parsed(source)).filter(ts.isImportSpecifier));
  const renamed = imports.filter(({ propertyName }) => CHECKS.includes(propertyName?.text ?? ""));
  return [...CHECKS, ...renamed.map(({ name }) => name.text)];
}

/** In the order in which they are written. */
export function callsIn(source: string, aliases: readonly string[]): Call[] {
  return nodesIn(parsed(source))
    .filter(ts.isCallExpression)
    .filter((node) => aliases.includes(nameCalledBy(node)))
    .sort((a, b) => a.pos - b.pos)
    .map((node) => ({ node, options: optionsOf(node), runsOnce: runsOnce(node.parent) }));
}

function optionsOf({ arguments: [given] }: ts.CallExpression): Option[] | undefined {
  if (!given || !ts.isObjectLiteralExpression(given)) return undefined;
  return given.properties.map((each) => ({
    name: each.name && "text" in each.name ? each.name.text : undefined,
    code: each.getText(),
    reads: namesIn(`({ ${each.getText()} })`).reads,
  }));
}

function runsOnce(node: ts.Node): boolean {
  const isPlain = ts.isBlock(node) || ts.isExpressionStatement(node) || ts.isAwaitExpression(node);
  return isPlain ? runsOnce(node.parent) : ts.isSourceFile(node);
}

/** The names that the options called `names` use. */
export function readBy({ options = [] }: Call, ...names: string[]): string[] {
  return options.flatMap(({ name = "", reads }) => (names.includes(name) ? reads : []));
}

/** Each check calls `REPORT`, which no cell can redefine. */
export function reporting(source: string, aliases: readonly string[]): string {
  const text = new MagicString(source);
  for (const { node } of callsIn(source, aliases))
    text.update(node.expression.getStart(), node.expression.end, REPORT);
  return text.toString();
}

/**
 * The cell with other options in each call, and without the statements that served only those that are gone.
 * `usedLater` are the names that other cells need.
 */
export function withOptions(
  source: string,
  aliases: readonly string[],
  choose: (call: Call, k: number) => readonly Option[],
  usedLater: Iterable<string>,
): string {
  const [text, lost] = [new MagicString(source), [] as string[]];
  callsIn(source, aliases).forEach((call, k) => {
    if (!call.options) return;
    const [kept, [given]] = [choose(call, k), call.node.arguments];
    lost.push(...call.options.flatMap((option) => (kept.includes(option) ? [] : option.reads)));
    const indent = /(?:^|\n)([ \t]*)[^\n]*$/.exec(source.slice(0, given.getStart()))?.[1];
    const lines = kept.map(({ code }) => `${indent}  ${code},\n`);
    text.overwrite(given.getStart(), given.end, `{\n${lines.join("")}${indent}}`);
  });
  const statements = statementsOf(text.toString());
  const checks = statements.filter(({ code }) => callsIn(code, aliases).length > 0);
  const needed = settersOf([...usedLater, ...checks.flatMap(({ reads }) => reads)], statements);
  const spare = statements.filter((each) => !needed.has(each) && !checks.includes(each));
  return without(text.toString(), withDependants(settersOf(lost, spare), spare));
}

function withDependants(gone: Set<Statement>, all: readonly Statement[]): Set<Statement> {
  // The loop also visits what it adds on the way.
  for (const { declares } of gone)
    for (const other of all) if (other.reads.some((name) => declares.includes(name))) gone.add(other);
  return gone;
}

export function without(source: string, statements: Iterable<Statement>): string {
  const text = new MagicString(source);
  for (const { start, end } of statements) text.remove(start, end);
  return text.toString().replace(/^\n+/, "");
}
