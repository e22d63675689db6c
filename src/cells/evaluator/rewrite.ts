// Turns a cell into a function that keeps its top-level variables in the notebook's scope:
//
//   const y = f(x);      becomes      const {} = [$cell.fresh.y = (0, f$box.value)(x$box.value)];
//
// A variable has no copy in the cell, so every function sees the one value that is in its box.
import { parse, type AnyNode, type Identifier, type ImportDeclaration, type Program } from "acorn";
import { fullAncestor } from "acorn-walk";
import MagicString, { type DecodedSourceMap } from "magic-string";
import { findVariables, type Variables } from "./variables";

export interface Import {
  readonly from: string;
  /** `imported` is "default" for the default export, and undefined for the whole module. */
  readonly names: readonly { local: string; imported?: string }[];
}

export interface RewrittenCell {
  /** `($cell, require, ...boxes) => async () => [the last value]` */
  readonly code: string;
  /** From `code` back to the cell's JavaScript. */
  readonly map: () => DecodedSourceMap;
  readonly boxes: readonly string[];
  readonly declared: readonly string[];
  readonly imports: readonly Import[];
}

/** A statement may lack its semicolon, and the next may now begin with a bracket. */
const ENDS_IN_SEMICOLON = /^(Expression|Return|Throw|Break|Continue|DoWhile|Debugger)Statement$/;

export function rewrite(source: string, isBoxed: (name: string) => boolean): RewrittenCell {
  const program = parse(source, {
    ecmaVersion: "latest",
    sourceType: "module",
    ranges: true,
    locations: true,
  });
  const variables = findVariables(program, isBoxed);
  const text = new MagicString(source);
  const last = lastStatement(program);
  // Inner nodes come first, so each edit wraps those inside it.
  fullAncestor(program, (node, _state, ancestors) => {
    const parent = ancestors.at(-2) as AnyNode;
    useBoxes(text, node, parent, variables);
    keepFunctionName(text, node, variables);
    declareInBoxes(text, node, parent, variables);
    routeAsyncWork(text, node);
    if (node === last && node.type === "ExpressionStatement") returnValue(text, node);
    if (
      ENDS_IN_SEMICOLON.test(node.type) ||
      (node.type === "VariableDeclaration" && !isLoopHead(node, parent))
    )
      if (source[node.end - 1] !== ";") text.appendLeft(node.end, ";");
  });
  dropModuleSyntax(text, program);

  const boxes = [...new Set([...variables.uses].map(({ name }) => name))];
  const parameters = ["$cell", "require", ...boxes.map((name) => `${name}$box`)].join(", ");
  const hoisted = [
    ...variables.vars.map((name) => `$cell.hoist("${name}"); `),
    ...variables.functions.map((name) => `$cell.fresh.${name} = ${name}; `),
  ];
  text.prepend(`(${parameters}) => async () => { "use strict"; ${hoisted.join("")}\n`).append("\n}");
  return {
    code: text.toString(),
    map: () => text.generateDecodedMap({ hires: "boundary" }),
    boxes,
    declared: variables.declared,
    imports: program.body.filter((node) => node.type === "ImportDeclaration").map(readImport),
  };
}

function useBoxes(text: MagicString, node: AnyNode, parent: AnyNode, { uses, bindings }: Variables): void {
  if (node.type === "Identifier" && bindings.has(node))
    text.update(node.start, node.end, `$cell.fresh.${node.name}`);
  if (node.type === "Identifier" && uses.has(node)) text.update(node.start, node.end, boxed(node, parent));
  if (node.type !== "ObjectExpression" && node.type !== "ObjectPattern") return;
  for (const each of node.properties) {
    if (each.type !== "Property" || !each.shorthand) continue;
    const name = (each.value.type === "AssignmentPattern" ? each.value.left : each.value) as Identifier;
    if (uses.has(name) || bindings.has(name)) text.prependRight(each.start, `["${name.name}"]: `);
  }
}

function boxed(node: Identifier, parent: AnyNode): string {
  if (parent.type === "UnaryExpression" && parent.operator === "typeof") return `${node.name}$box.valueIfAny`;
  // Called as box.value(…), a function would get the box as its `this`.
  const isCalled = ("callee" in parent && parent.callee === node) || ("tag" in parent && parent.tag === node);
  return isCalled ? `(0, ${node.name}$box.value)` : `${node.name}$box.value`;
}

/** A function takes the name of the variable that it is first given to, or of a record's member, but not of a box. */
function keepFunctionName(text: MagicString, node: AnyNode, { uses, bindings }: Variables): void {
  const isAssignment = node.type === "AssignmentPattern" || node.type === "AssignmentExpression";
  const [target, value] = isAssignment
    ? [node.left, node.right]
    : node.type === "VariableDeclarator"
      ? [node.id, node.init]
      : [];
  if (target?.type !== "Identifier" || !(uses.has(target) || bindings.has(target))) return;
  if (value && /(Function|Class)Expression$/.test(value.type))
    text.prependRight(value.start, `{ ["${target.name}"]: `).appendLeft(value.end, ` }.${target.name}`);
}

/** A declaration of the notebook's variables becomes assignments, inside a declaration of nothing. */
function declareInBoxes(
  text: MagicString,
  node: AnyNode,
  parent: AnyNode,
  { declarations }: Variables,
): void {
  if (!declarations.has(node)) return;
  if (node.type === "ClassDeclaration")
    text.appendLeft(node.end, ` $cell.fresh.${node.id?.name} = ${node.id?.name};`);
  if (node.type !== "VariableDeclaration") return;
  if (isLoopHead(node, parent) && parent.type !== "ForStatement")
    return void text.remove(node.start, node.declarations[0].start);
  for (const { start, end, init } of node.declarations)
    text.prependRight(start, " {} = [").appendLeft(end, init || node.kind === "var" ? "]" : " = void 0]");
}

function isLoopHead(node: AnyNode, parent: AnyNode): boolean {
  return parent.type.startsWith("For") && "body" in parent && parent.body !== node;
}

/** Awaits pass through the kernel so that an interrupt can stop them, and import() so that it finds our packages. */
function routeAsyncWork(text: MagicString, node: AnyNode): void {
  if (node.type === "ImportExpression") text.update(node.start, node.start + "import".length, "$cell.import");
  if (node.type === "AwaitExpression") {
    const { line, column } = node.argument.loc?.start ?? {};
    text
      .update(node.start, node.start + "await".length, "await $cell.wait(")
      .appendLeft(node.end, `, ${line}, ${column})`);
  }
  if (node.type === "ForOfStatement" && node.await)
    text.prependRight(node.right.start, "$cell.each((").appendLeft(node.right.end, "))");
}

function dropModuleSyntax(text: MagicString, program: Program): void {
  for (const node of program.body) {
    if (!/^(Import|Export)/.test(node.type)) continue;
    const kept = "declaration" in node ? node.declaration : undefined;
    const isValue = node.type === "ExportDefaultDeclaration" && !(kept && "id" in kept && kept.id);
    if (!kept) text.update(node.start, node.end, ";");
    else
      text.update(
        node.start,
        kept.start,
        isValue ? `void ${text.original.slice(node.start, kept.start).replace(/[^(]/g, "")}` : "",
      );
    if (isValue) text.appendLeft(node.end, ";");
  }
}

function lastStatement({ body }: Program): AnyNode | undefined {
  return body.findLast(
    (node) =>
      !(node.type === "ExportNamedDeclaration" && !node.declaration) && node.type !== "EmptyStatement",
  );
}

/** In a list, or else an async function would wait for a value that is a promise. */
function returnValue(text: MagicString, { start, end }: AnyNode): void {
  text.prependRight(start, "return [(").appendLeft(text.original[end - 1] === ";" ? end - 1 : end, "\n)]");
}

function readImport({ source, specifiers }: ImportDeclaration): Import {
  const names = specifiers.map((each) => {
    if (each.type === "ImportSpecifier")
      return {
        local: each.local.name,
        imported: "name" in each.imported ? each.imported.name : String(each.imported.value),
      };
    return {
      local: each.local.name,
      imported: each.type === "ImportDefaultSpecifier" ? "default" : undefined,
    };
  });
  return { from: String(source.value), names };
}
