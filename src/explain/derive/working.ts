// Lines as the steps of a derivation, ready to be drawn.
import { isList } from "../../checks/arguments";
import type { Step } from "../derivation";
import { decimal, given, tex } from "../tex";
import type { Formula } from "./formula";
import { namesBehind, type ReadLine } from "./lines";
import type { Context } from "./setting";
import { SIGNS, typeset } from "./typeset";

export function stepOf({ text, reason, first, links }: ReadLine, context: Context): Step {
  const left = first ? typeset(first, context) : "";
  const right = links.map(({ sign, formula }) => `${SIGNS[sign]} ${typeset(formula, context)}`).join(" ");
  const isBare = !first && !/^\s*[=<>≤≥]/.test(text);
  return {
    reason,
    tex: `${left} ${right}`.trim(),
    line: { left, right, text: (isBare ? "= " : "") + text.trim() },
  };
}

/** "σ(x) = …", for each definition that the formulas need. */
export function definitionsTex(formulas: readonly Formula[], context: Context): string[] {
  const needed = new Set(formulas.flatMap((formula) => [...namesBehind(formula, context)]));
  return [...context.definitions]
    .filter(([name]) => needed.has(name))
    .map(([name, { type, parameters, body }]) => {
      const args = parameters.map((parameter) => ({ type: "name", name: parameter }) as const);
      return `${typeset({ type, name, args }, context)} = ${typeset(body, context)}`;
    });
}

/** "p = 0.8", for each letter. */
export function atTex(at: Readonly<Record<string, unknown>>, context: Context): string[] {
  const written = (value: unknown): string =>
    isList(value) ? `(${Array.from(value, written).join(tex`,\, `)})` : given(value as number);
  return Object.entries(at).map(
    ([name, value]) => `${typeset({ type: "name", name }, context)} = ${written(value)}`,
  );
}

/** One number for an equation, and one for each side of an inequality. */
export function valuesTex(values: readonly number[], { links }: ReadLine): string {
  const signs = links.slice(links.length - values.length + 1).map(({ sign }) => sign);
  return values
    .map((x, k) =>
      k === 0 ? decimal(x) : signs[k - 1] === "=" ? "" : ` ${SIGNS[signs[k - 1]]} ${decimal(x)}`,
    )
    .join("");
}
