// The value of a formula at a point.
import { fail, plural } from "../../checks/errors";
import { range } from "../../numerics/arrays";
import { digitsOf, isNothing, pi, toTexts, Undefined, wholeNumber, type Digits } from "./digits";
import * as dual from "./dual";
import { bare, minus, negated, over, plus, times, type Num } from "./dual";
import { COMPARISONS, type Event, type Formula } from "./formula";
import type { Outcome } from "./network";
import { sumsToOne, type Point } from "./points";
import { RANKS, type Context } from "./setting";

/** A list or a matrix. Its indices count from 1. */
interface Table {
  readonly rank: number;
  at(indices: readonly number[]): Num;
}
type Value = Num | Table;
type Of<T> = Extract<Formula, { type: T }>;

interface Scope {
  /** Letters that a sum or a derivative has moved. Definitions move with them. */
  readonly moved: ReadonlyMap<string, Value>;
  /** What has been worked out under those. */
  readonly known: Map<string, Value>;
  /** A function's arguments, and indices that are no letters. */
  readonly local: ReadonlyMap<string, Value>;
}

/** How many more parts of formulas may be evaluated. */
export interface Budget {
  left: number;
}

export const MOST_WORK = 1_000_000;

const one = (): Num => digitsOf(1);
const sinh = (x: Num): Num => over(minus(dual.exp(x), dual.exp(negated(x))), digitsOf(2));
const cosh = (x: Num): Num => over(plus(dual.exp(x), dual.exp(negated(x))), digitsOf(2));
const log = (x: Num, base?: Num): Num => (base ? over(dual.log(x), dual.log(base)) : dual.log(x));

const SMOOTH: Record<string, (...args: Num[]) => Num> = {
  "+": plus,
  "-": (a, b) => (b ? minus(a, b) : negated(a)),
  "*": times,
  "/": over,
  "^": dual.power,
  exp: dual.exp,
  log,
  ln: log,
  log2: (x) => log(x, digitsOf(2)),
  log10: (x) => log(x, digitsOf(10)),
  log1p: (x) => log(plus(one(), x)),
  expm1: (x) => minus(dual.exp(x), one()),
  sqrt: dual.sqrt,
  sin: dual.sin,
  cos: dual.cos,
  sinh,
  cosh,
  tanh: (x) => over(sinh(x), cosh(x)),
  factorial: dual.factorial,
};

/** Whether a comparison holds, given the sign of left − right. */
export const holds = (comparison: string, sign: number): boolean =>
  comparison === "!=" ? sign !== 0 : comparison.includes("<=>"[sign + 1]);

export class Evaluation {
  /** The letters whose values have been read, and the random variables that P has been asked about. */
  readonly used = { letters: new Set<string>(), variables: new Set<string>() };
  private readonly top: Scope = { moved: new Map(), known: new Map(), local: new Map() };
  private level = 0;
  private ties = 0;

  constructor(
    private readonly context: Context,
    private readonly point: Point,
    private readonly budget: Budget,
  ) {}

  of(formula: Formula): Digits {
    return bare(this.number(formula, this.top));
  }

  private number(formula: Formula, scope: Scope): Num {
    const value = this.value(formula, scope);
    if (!("rank" in value)) return value;
    const { name } = formula as Of<"name">;
    return fail(
      `${name} is a ${value.rank === 1 ? "list" : "matrix"}, where a number is needed. Give it an index, as in ${name}[${value.rank === 1 ? "i" : "i, j"}].`,
    );
  }

  private value(formula: Formula, scope: Scope): Value {
    if (--this.budget.left < 0)
      fail(
        `testing it takes over ${plural(MOST_WORK, "operation")}, which is the limit. Nest fewer sums or definitions.`,
      );
    switch (formula.type) {
      case "number":
        return digitsOf(formula.value);
      case "name":
        return this.lookUp(formula.name, scope);
      case "entry":
        return this.table(formula.name, formula.args.length, scope).at(
          this.indices(formula.name, formula.args, scope),
        );
      case "operator":
        return this.operate(formula.name, formula.args, scope);
      case "call":
        return this.call(formula.name, formula.args, scope);
      case "over":
        return this.reduce(
          formula.name,
          this.each((k) => this.number(formula.body, this.bind(scope, formula.index, digitsOf(k)))),
        );
      case "derivative":
        return this.derivative(formula, scope);
      case "probability":
        return this.probability(formula, scope);
    }
  }

  private each(f: (k: number) => Num): Num[] {
    return range(this.point.size).map((k) => f(k + 1));
  }

  private bind({ moved, known, local }: Scope, name: string, value: Value): Scope {
    return local.has(name) || !this.context.names.has(name)
      ? { moved, known, local: new Map(local).set(name, value) }
      : { moved: new Map(moved).set(name, value), known: new Map(), local };
  }

  private lookUp(name: string, scope: Scope): Value {
    // A letter that has not been moved is the same in every scope.
    const isLetter = this.context.domains.has(name);
    const { known } = isLetter ? this.top : scope;
    const found = scope.local.get(name) ?? scope.moved.get(name) ?? known.get(name);
    if (found) return found;
    const value = isLetter ? this.letter(name) : this.defined(name, { ...scope, local: new Map() });
    known.set(name, value);
    return value;
  }

  private letter(name: string): Value {
    const [domain, { size }] = [this.context.domains.get(name)!, this.point];
    const values = this.point.values.get(name)?.map(digitsOf) ?? fail(`at has no value for ${name}`);
    this.used.letters.add(name);
    if (RANKS[domain] === 0) return values[0];
    const rows = range(values.length / size).map((i): Num[] => {
      const row = values.slice(i * size, (i + 1) * size);
      const total = sumsToOne(domain) && this.reduce("sum", row);
      return total ? row.map((weight) => over(weight, total)) : row;
    });
    return { rank: RANKS[domain], at: ([i, j]) => (j ? rows[i - 1][j - 1] : rows[0][i - 1]) };
  }

  private defined(name: string, scope: Scope): Value {
    const definition = this.context.definitions.get(name);
    if (!definition) return name === "e" ? dual.exp(one()) : pi();
    const { parameters, body } = definition;
    if (parameters.length === 0) return this.value(body, scope);
    const entries = new Map<string, Num>();
    const bound = (inner: Scope, index: string, k: number): Scope =>
      // An index that is also a letter carries the other definitions with it.
      this.context.domains.get(index) === "index"
        ? this.bind(inner, index, digitsOf(k))
        : { ...inner, local: new Map(inner.local).set(index, digitsOf(k)) };
    const at = (indices: readonly number[]): Num => {
      const key = indices.join();
      if (!entries.has(key))
        entries.set(
          key,
          this.number(
            body,
            parameters.reduce((inner, index, d) => bound(inner, index, indices[d]), scope),
          ),
        );
      return entries.get(key)!;
    };
    return { rank: parameters.length, at };
  }

  private table(name: string, rank: number, scope: Scope): Table {
    const value = this.lookUp(name, scope);
    if (!("rank" in value)) return fail(`${name} is a number, so it takes no index`);
    return value.rank === rank
      ? value
      : fail(`${name} takes ${value.rank === 1 ? "one index" : `${value.rank} indices`}, but has ${rank}`);
  }

  private indices(name: string, formulas: readonly Formula[], scope: Scope): number[] {
    return formulas.map((formula) => {
      const value = bare(this.number(formula, scope));
      const index = wholeNumber(value) ?? 0;
      if (index >= 1 && index <= this.point.size) return index;
      throw new Undefined(
        `${name} has no place ${toTexts(value)}, as its places are 1 to ${this.point.size}`,
      );
    });
  }

  private compare(a: Num, b: Num): number {
    return dual.compare(a, b, () => this.ties++);
  }

  private operate(name: string, [left, right]: readonly Formula[], scope: Scope): Num {
    const a = this.number(left, scope);
    // A condition that fails rules its term out, even one that has no value.
    if (name === "*" && left.type === "operator" && COMPARISONS.includes(left.name) && isNothing(bare(a)))
      return a;
    const b = right && this.number(right, scope);
    return SMOOTH[name]?.(a, b) ?? digitsOf(Number(holds(name, this.compare(a, b))));
  }

  private call(name: string, args: readonly Formula[], scope: Scope): Value {
    const definition = this.context.definitions.get(name);
    if (definition?.type === "call") {
      const local = new Map(
        definition.parameters.map((parameter, k) => [parameter, this.value(args[k], scope)]),
      );
      return this.number(definition.body, { ...scope, local });
    }
    if (name in SMOOTH) return SMOOTH[name](...args.map((arg) => this.number(arg, scope)));
    if (name === "abs" || name === "sign") {
      const x = this.number(args[0], scope);
      return name === "abs" ? this.reduce("max", [x, negated(x)]) : digitsOf(this.compare(x, digitsOf(0)));
    }
    if (args.length > 1)
      return this.reduce(
        name,
        args.map((arg) => this.number(arg, scope)),
      );
    const list = this.value(args[0], scope);
    if (!("rank" in list) || list.rank > 1)
      fail(
        `${name} of one thing needs a list. Over an index, write ${name === "count" || name === "mean" ? "sum" : name}(j, …).`,
      );
    return this.reduce(
      name,
      this.each((k) => list.at([k])),
    );
  }

  private reduce(name: string, terms: readonly Num[]): Num {
    if (name === "sum") return terms.reduce(plus);
    if (name === "prod") return terms.reduce(times);
    if (name === "count") return digitsOf(terms.length);
    if (name === "mean") return over(terms.reduce(plus), digitsOf(terms.length));
    const way = name.endsWith("max") ? 1 : -1;
    // Ties go to the first.
    const best = [...terms.keys()].reduce((a, b) => (way * this.compare(terms[b], terms[a]) > 0 ? b : a));
    return name.startsWith("arg") ? digitsOf(best + 1) : terms[best];
  }

  private derivative({ body, by }: Of<"derivative">, scope: Scope): Num {
    const place = by.type === "entry" ? this.indices(by.name, by.args, scope) : undefined;
    const [level, ties, here] = [++this.level, this.ties, this.number(by, scope)];
    const towards = (way: number): Num[] => {
      const nudged: Num = { level, value: here, slope: digitsOf(way) };
      const table = place && this.table(by.name, place.length, scope);
      const moved: Value = table
        ? { ...table, at: (indices) => (indices.join() === place.join() ? nudged : table.at(indices)) }
        : nudged;
      return dual.split(this.number(body, this.bind(scope, by.name, moved)), level);
    };
    try {
      const [value, slope] = towards(1);
      // At a tie in a maximum, the slopes on the two sides may differ.
      const [before, back] = this.ties > ties ? towards(-1) : [value, negated(slope)];
      if (!isNothing(bare(plus(slope, back))) || !isNothing(bare(minus(value, before))))
        throw new Undefined("it takes a derivative at a corner or a jump");
      return slope;
    } finally {
      this.level--;
    }
  }

  private probability({ events, given }: Of<"probability">, scope: Scope): Num {
    const network =
      this.point.network?.() ?? fail("at can give P(…) no value, since its model is drawn at random");
    for (const { name } of [...events, ...given]) this.used.variables.add(name);
    const outcome = ({ name, value = { type: "name", name } }: Event): Outcome => [
      name,
      this.indices(name, [value], scope)[0],
    ];
    const [wanted, known] = [events.map(outcome), given.map(outcome)];
    return over(digitsOf(network.weight([...wanted, ...known])), digitsOf(network.weight(known)));
  }
}
