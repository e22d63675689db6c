// The variables that a cell leaves its mark on, which must go when its text does.
import type { AnyNode, Program } from "acorn";
import { full } from "acorn-walk";
import { findVariables } from "../../../cells/evaluator/variables";

const MUTATOR = /^(push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete|clear)$/;

/** Those that it declares, and those of other cells that it assigns to or plainly changes. */
export function namesSetBy(program: Program): string[] {
  const { declared, uses } = findVariables(program, () => true);
  const names = new Set(declared);
  full(program, (node) => {
    const target = targetOf(node);
    for (const use of target ? uses : []) if (isWritten(use, target as AnyNode)) names.add(use.name);
  });
  return [...names];
}

function targetOf(node: AnyNode): AnyNode | undefined {
  if (node.type === "AssignmentExpression") return node.left;
  if (node.type === "UpdateExpression") return node.argument;
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const { property, object } = node.callee;
  return property.type === "Identifier" && MUTATOR.test(property.name) ? object : undefined;
}

/** `table[i].x` writes to `table`, and `[a, b]` to both. */
function isWritten(name: AnyNode, target: AnyNode): boolean {
  if (target.type === "MemberExpression") return isWritten(name, target.object);
  return target.type.endsWith("Pattern")
    ? target.start <= name.start && name.end <= target.end
    : name === target;
}
