// Turns a cell into a function that keeps its top-level variables in the notebook's scope:
//
//   const y = f(x);      becomes      const y = (0, f$box.value)(x$box.value), {} = $cell.define("y", y);
//
// No edit adds or removes a line, so the cell's source map still holds for line numbers.
import { parse, type AnyNode, type Identifier, type ImportDeclaration, type Program } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { analyze, type Reference, type Scope } from "eslint-scope";
import MagicString from "magic-string";

export interface Import {
  readonly from: string;
  /** `imported` is "default" for the default export, and undefined for the whole module. */
  readonly names: readonly { local: string; imported?: string }[];
}

export interface RewrittenCell {
  /** `($cell, require, ...boxes) => async () => [the last value]` */
  readonly code: string;
  readonly boxes: readonly string[];
  readonly declared: readonly string[];
  readonly imports: readonly Import[];
}

export function rewrite(source: string, isEarlierVariable: (name: string) => boolean): RewrittenCell {
  const program = parse(source, { ecmaVersion: "latest", sourceType: "module", ranges: true });
  const [globalScope, cellScope] = analyze(program as never, {
    ecmaVersion: 2022,
    sourceType: "module",
  }).scopes;
  const text = new MagicString(source);

  const own = cellScope.variables.flatMap((variable) =>
    variable.references.filter((each) => !each.init && !isInOwnPattern(each)),
  );
  const earlier = globalScope.through.filter(({ identifier }) => isEarlierVariable(identifier.name));
  const uses = new Set([...own, ...earlier].map(({ identifier }) => identifier as Identifier));
  useBoxes(text, program, uses);
  routeAsyncWork(text, program);
  const hoisted = defineVariables(text, program, cellScope);
  dropModuleSyntax(text, program);
  returnLastValue(text, program);

  const boxes = [...new Set([...uses].map(({ name }) => name))];
  const parameters = ["$cell", "require", ...boxes.map((name) => `${name}$box`)].join(", ");
  return {
    code: `(${parameters}) => async () => { "use strict"; ${hoisted}${text.toString()}\n}`,
    boxes,
    declared: cellScope.variables
      .filter(({ defs }) => defs[0].type !== "ImportBinding")
      .map(({ name }) => name),
    imports: program.body.filter((node) => node.type === "ImportDeclaration").map(readImport),
  };
}

/** In `const { a, b = a } = …`, the second `a` is read before the box is filled. */
function isInOwnPattern({ identifier, resolved }: Reference): boolean {
  const { start } = identifier as Identifier;
  const patterns = resolved?.defs.flatMap(({ type, node }) =>
    type === "Variable" ? [node.id as AnyNode] : [],
  );
  return Boolean(patterns?.some((pattern) => pattern.start <= start && start < pattern.end));
}

function useBoxes(text: MagicString, program: Program, uses: Set<Identifier>): void {
  fullAncestor(program, (node, _state, ancestors) => {
    if (node.type !== "Identifier" || !uses.has(node)) return;
    const parent = ancestors.at(-2) as AnyNode;
    const value = `${node.name}$box.value`;
    // Called as box.value(…), a function would get the box as its `this`.
    const isCalled =
      ("callee" in parent && parent.callee === node) || ("tag" in parent && parent.tag === node);
    text.update(node.start, node.end, isCalled ? `(0, ${value})` : value);
  });
  full(program, (node) => {
    if (node.type !== "ObjectExpression" && node.type !== "ObjectPattern") return;
    for (const each of node.properties) {
      if (each.type !== "Property" || !each.shorthand) continue;
      const name = (each.value.type === "AssignmentPattern" ? each.value.left : each.value) as Identifier;
      if (uses.has(name)) text.prependRight(each.start, `["${name.name}"]: `);
    }
  });
}

/** Awaits pass through the kernel so that an interrupt can stop them, and import() so that it finds our packages. */
function routeAsyncWork(text: MagicString, program: Program): void {
  full(program, (node) => {
    if (node.type === "ImportExpression")
      text.update(node.start, node.start + "import".length, "$cell.import");
    if (node.type === "AwaitExpression")
      text.update(node.start, node.start + "await".length, "await $cell.wait(").appendLeft(node.end, ")");
    if (node.type === "ForOfStatement" && node.await)
      text.prependRight(node.right.start, "$cell.each((").appendLeft(node.right.end, "))");
  });
}

/** Fills each box where its variable is declared. Returns the code for those that JavaScript hoists. */
function defineVariables(text: MagicString, program: Program, cellScope: Scope): string {
  const loops = new Map<unknown, AnyNode>();
  full(
    program,
    (node) =>
      (node.type === "ForInStatement" || node.type === "ForOfStatement") && loops.set(node.left, node.body),
  );
  let hoisted = "";
  for (const { name, defs } of cellScope.variables) {
    const define = `$cell.define("${name}", ${name})`;
    for (const { type, node, parent } of defs) {
      const { end } = node as AnyNode;
      const loopBody = loops.get(parent);
      if (type === "FunctionName" || (type === "Variable" && parent.kind === "var")) hoisted += `${define}; `;
      if (type === "ClassName") text.appendLeft(end, ` ${define};`);
      else if (loopBody) text.prependRight(loopBody.start, `{ ${define}; `).appendLeft(loopBody.end, " }");
      else if (type === "Variable" && (node.init || parent.kind !== "var"))
        text.appendLeft(end, `, {} = ${define}`);
    }
  }
  return hoisted;
}

function dropModuleSyntax(text: MagicString, program: Program): void {
  const blank = (start: number, end: number, code = ""): unknown =>
    text.overwrite(start, end, code + text.original.slice(start, end).replace(/[^\n]/g, ""));
  for (const node of program.body) {
    if (!/^(Import|Export)/.test(node.type)) continue;
    const kept = "declaration" in node ? node.declaration : undefined;
    if (!kept) blank(node.start, node.end);
    else if (node.type === "ExportDefaultDeclaration" && !("id" in kept && kept.id))
      blank(node.start, kept.start, "void ");
    else blank(node.start, kept.start);
  }
}

/** In a list, or else an async function would wait for a value that is a promise. */
function returnLastValue(text: MagicString, program: Program): void {
  const last = program.body.findLast(
    (node) =>
      !(node.type === "ExportNamedDeclaration" && !node.declaration) && node.type !== "EmptyStatement",
  );
  if (last?.type === "ExpressionStatement")
    text.prependRight(last.start, "return [(").update(last.end - 1, last.end, ")];");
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
