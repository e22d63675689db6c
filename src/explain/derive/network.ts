// A small model, drawn at random, that has just the stated dependences. Its probabilities come from enumeration.
import { range, sum } from "../../numerics/arrays";
import { seededRandom, shuffled } from "../../numerics/random";

/** Chances are whole twentieths, so every sum of products is an exact whole number. */
const PARTS = 20;

/** A variable, and its value, counted from 1. */
export type Outcome = readonly [name: string, value: number];

export interface Network {
  /** In proportion to the chance that all of these happen. */
  weight(outcomes: readonly Outcome[]): number;
  /** For each variable, a row of chances for each combination of its parents' values. The last parent's changes fastest. */
  readonly tables: ReadonlyMap<string, number[][]>;
}

/** Each variable has `size` values, and comes after its parents. */
export function randomNetwork(
  parents: ReadonlyMap<string, readonly string[]>,
  size: number,
  seed: number,
): Network {
  const [names, random] = [[...parents.keys()], seededRandom(seed, size)];
  function randomRow(): number[] {
    const cuts = shuffled(range(PARTS - 1), random)
      .slice(0, size - 1)
      .map((k) => k + 1)
      .sort((a, b) => a - b);
    return [...cuts, PARTS].map((cut, k) => cut - (cuts[k - 1] ?? 0));
  }
  const tables = names.map((name) => range(size ** parents.get(name)!.length).map(randomRow));
  /** A world is a number whose digits are the variables' values. */
  const valueIn = (world: number, name: string): number =>
    Math.floor(world / size ** names.indexOf(name)) % size;
  const code = (values: readonly number[]): number =>
    values.reduce((total, value) => total * size + value, 0);
  const codeIn = (world: number, some: readonly string[]): number =>
    code(some.map((name) => valueIn(world, name)));
  // P(all) = Π P(variable | its parents)
  const joint = range(size ** names.length).map((world) =>
    names.reduce((p, name, k) => p * tables[k][codeIn(world, parents.get(name)!)][valueIn(world, name)], 1),
  );
  const marginals = new Map<string, Float64Array>();
  function marginal(some: readonly string[]): Float64Array {
    if (!marginals.has(some.join())) {
      const table = new Float64Array(size ** some.length);
      joint.forEach((p, world) => (table[codeIn(world, some)] += p));
      marginals.set(some.join(), table);
    }
    return marginals.get(some.join())!;
  }
  return {
    tables: new Map(
      names.map((name, k) => [name, tables[k].map((row) => row.map((parts) => parts / sum(row)))]),
    ),
    weight(outcomes) {
      const values = new Map(outcomes);
      if (outcomes.some(([name, value]) => values.get(name) !== value)) return 0;
      const some = names.filter((name) => values.has(name));
      return marginal(some)[code(some.map((name) => values.get(name)! - 1))];
    },
  };
}
