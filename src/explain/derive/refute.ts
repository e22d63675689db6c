// Looks for values at which a claim fails, and then for the simplest such values.
import { fail } from "../../checks/errors";
import { range, sum } from "../../numerics/arrays";
import {
  hasLostDigits,
  isNothing,
  negated,
  plus,
  sign,
  toTexts,
  Undefined,
  Unsure,
  type Digits,
} from "./digits";
import { Evaluation, holds, MOST_WORK, type Budget } from "./evaluate";
import type { Formula } from "./formula";
import { poolOf, sumsToOne, type Point } from "./points";
import { RANKS, type Context } from "./setting";

/** Without a `right` side, it says only that the left has a value. */
export interface Claim {
  readonly left: Formula;
  readonly sign?: string;
  readonly right?: Formula;
}

/** Both sides, in enough digits to differ, or why one has no value. */
type Failure = { readonly sides: readonly string[] } | { readonly cause: string };

/** `values` is such as "z = [0, 1], i = 2". */
export type Counterexample = Failure & { readonly values: string };

export class Trials {
  private readonly budget: Budget = { left: MOST_WORK };
  /** A line's right side is the next one's left. */
  private readonly found = new Map<Point, { evaluation: Evaluation; values: Map<Formula, Digits> }>();

  constructor(
    private readonly context: Context,
    private readonly points: readonly Point[],
  ) {}

  valueAt(point: Point, formula: Formula): Digits {
    if (!this.found.has(point))
      this.found.set(point, {
        evaluation: new Evaluation(this.context, point, this.budget),
        values: new Map(),
      });
    const { evaluation, values } = this.found.get(point)!;
    if (!values.has(formula)) values.set(formula, evaluation.of(formula));
    return values.get(formula)!;
  }

  /** Undefined if the claim holds wherever it was tried. */
  refute(claim: Claim): Counterexample | undefined {
    let tested = 0;
    for (const point of this.points) {
      const outcome = this.judge(claim, point);
      if (typeof outcome === "object") return this.simplest(claim, point, outcome);
      if (outcome === "holds") tested++;
    }
    if (tested < this.points.length / 4)
      fail("its numbers are too large, or cancel too far, for it to be tested");
  }

  judge(
    { left, sign: relation = "=", right }: Claim,
    point: Point,
    valueOf = (formula: Formula): Digits => this.valueAt(point, formula),
  ): Failure | "holds" | "unsure" {
    try {
      const [a, b] = [valueOf(left), right && valueOf(right)];
      if (!b) return "holds";
      const gap = plus(a, negated(b));
      // Sides that have lost all their digits agree with anything.
      if (isNothing(gap) && hasLostDigits(gap, a)) return "unsure";
      const isMet = (isNothing(gap) && relation.includes("=")) || holds(relation, sign(gap));
      return isMet
        ? "holds"
        : { sides: isNothing(gap) ? [a, a].flatMap((side) => toTexts(side)) : toTexts(a, b) };
    } catch (error) {
      if (error instanceof Undefined) return { cause: error.message };
      if (error instanceof Unsure) return "unsure";
      throw error;
    }
  }

  /** Each entry in turn takes the simplest value at which the claim still fails in the same way. */
  private simplest(claim: Claim, first: Point, failure: Failure): Counterexample {
    const attempt = (
      point: Point,
    ): { point: Point; used: Evaluation["used"]; outcome: ReturnType<Trials["judge"]> } => {
      const evaluation = new Evaluation(this.context, point, this.budget);
      return {
        point,
        used: evaluation.used,
        outcome: this.judge(claim, point, (formula) => evaluation.of(formula)),
      };
    };
    let best = attempt(first);
    for (const [name, domain] of [...this.context.domains].filter(([each]) => best.used.letters.has(each)))
      for (const d of first.values.get(name)!.keys())
        for (const simple of poolOf(domain, first.size).simple) {
          const entries = best.point.values.get(name)!;
          if (simple === entries[d] || this.budget.left < MOST_WORK / 2) break;
          const next = attempt({
            ...first,
            values: new Map(best.point.values).set(name, entries.with(d, simple)),
          });
          if (typeof next.outcome === "object" && "sides" in next.outcome === "sides" in failure) {
            best = next;
            break;
          }
        }
    return { ...(best.outcome as Failure), values: pointText(best.point, best.used, this.context) };
  }
}

function pointText(
  { size, values, network }: Point,
  used: Evaluation["used"],
  { domains, parents }: Context,
): string {
  const listed = (items: readonly unknown[]): string => `[${items.join(", ")}]`;
  const letters = [...domains]
    .filter(([name]) => used.letters.has(name))
    .map(([name, domain]) => {
      const entries = values.get(name)!;
      if (RANKS[domain] === 0) return `${name} = ${entries[0]}`;
      const rows = range(entries.length / size).map((i) => entries.slice(i * size, (i + 1) * size));
      const texts = rows.map((row) =>
        listed(sumsToOne(domain) ? row.map((x) => Number((x / sum(row)).toPrecision(4))) : row),
      );
      return `${name} = ${RANKS[domain] === 1 ? texts[0] : listed(texts)}`;
    });
  if (used.variables.size === 0) return letters.join(", ");
  const needed = new Set(used.variables);
  for (const name of needed) for (const parent of parents.get(name)!) needed.add(parent);
  const tables = [...network!().tables]
    .filter(([name]) => needed.has(name))
    .map(([name, rows]) => {
      const given = parents.get(name)!.join(", ");
      return given
        ? `P(${name} | ${given}) = ${listed(rows.map(listed))}`
        : `P(${name}) = ${listed(rows[0])}`;
    });
  return [
    ...letters,
    tables.join().length <= 260 ? tables.join(", ") : "in a model with just those parents",
  ].join(", ");
}

/** "… is wrong at x = 1: it is 2, but the line before is 3". `names` says what to call the two sides. */
export function inWords(found: Counterexample, [left, right]: readonly string[]): string {
  const where = found.values && ` at ${found.values}`;
  if ("cause" in found) return `has no value${where}: ${found.cause}`;
  const sides = `${left} is ${found.sides[0]}, but ${right} is ${found.sides[1]}`;
  return where.length > 80 ? `fails: ${sides},${where}` : `fails${where}: ${sides}`;
}
