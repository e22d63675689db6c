// Whether two mathjs formulas mean the same, whatever their form.
import { TrelliumError } from "../../checks/errors";
import { math } from "../mathjs";
import { parseFormula } from "./formula";
import { pointsFor } from "./points";
import { Trials } from "./refute";
import { readSetting, type Domain } from "./setting";

/** Every letter is a real number, or a list if it has an index. Values at which either has none are passed over. */
export function areSameFormula(first: string, second: string): boolean {
  if (first === second) return true;
  try {
    const domains = [first, second].flatMap(lettersIn);
    // Few reals at random would be in the domain of log(x) + log(y) + log(1 - p).
    const counts = (["real", "probability"] as const).map((usual) => {
      const context = readSetting({
        letters: Object.fromEntries(domains.map(([name, domain = usual]) => [name, domain])),
      });
      const points = pointsFor(context, [first, second]);
      const [left, right] = [first, second].map((text) => parseFormula(text, context.names));
      const trials = new Trials(context, points);
      const outcomes = points.map((point) => trials.judge({ left, right }, point));
      return outcomes.some((each) => typeof each === "object" && "sides" in each)
        ? NaN
        : outcomes.filter((each) => each === "holds").length;
    });
    return counts[0] + counts[1] >= 5;
  } catch (error) {
    if (!(error instanceof TrelliumError || error instanceof SyntaxError)) throw error;
    // It has something that only mathjs knows, such as a unit or a rare function.
    return false;
  }
}

function lettersIn(text: string): [string, Domain | undefined][] {
  const m = math();
  const letters = new Map<string, Domain | undefined>();
  m.parse(text).traverse((node, path) => {
    if (m.isAccessorNode(node) && m.isSymbolNode(node.object)) {
      letters.set(node.object.name, node.index.dimensions.length === 1 ? "reals" : "matrix");
      for (const index of node.index.dimensions) if (m.isSymbolNode(index)) letters.set(index.name, "index");
    }
    if (m.isSymbolNode(node) && path !== "fn" && !["e", "pi"].includes(node.name) && !letters.has(node.name))
      letters.set(node.name, undefined);
  });
  return [...letters];
}
