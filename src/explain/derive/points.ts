// The values at which lines are tried: simple ones with ties, ordinary ones, and very small and large ones.
import { isList } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import { checkKeys } from "../../checks/probabilities";
import { range, sum } from "../../numerics/arrays";
import { once } from "../../numerics/once";
import { seededRandom, shuffled, type Random } from "../../numerics/random";
import { randomNetwork, type Network } from "./network";
import { RANKS, type Context, type Domain } from "./setting";

export interface Point {
  /** The length of every list, and how many values each random variable has. */
  readonly size: number;
  /** A matrix lies row by row. A distribution has weights, which are still to be divided by their sum. */
  readonly values: ReadonlyMap<string, readonly number[]>;
  readonly network?: () => Network;
}

interface Pool {
  /** The simplest come first. */
  readonly simple: readonly number[];
  readonly extreme: readonly number[];
  /** Ordinary values lie between these, and have two decimals. */
  readonly between?: readonly [number, number];
  has(x: number): boolean;
}

const REAL: Pool = {
  simple: [0, 1, -1, 2, -2, 0.5, 3, -0.5, -3],
  extreme: [1e-3, 1e-8, 12, 40, 1000].flatMap((x) => [x, -x]),
  between: [-4, 4],
  has: Number.isFinite,
};
const POSITIVE: Pool = {
  simple: [1, 2, 0.5, 3, 4, 0.25],
  extreme: [1e-3, 1e-8, 40, 1000, 1e6],
  between: [0.05, 5],
  has: (x) => x > 0 && x < Infinity,
};
const WEIGHT: Pool = { ...POSITIVE, simple: [1, 3, 4, 2], extreme: [1e-3, 1e-8, 40, 1000] };
const among = (simple: number[], extreme = simple): Pool => ({
  simple,
  extreme,
  has: (x) => simple.includes(x),
});

export function poolOf(domain: Domain, size: number): Pool {
  const pools: Record<Domain, Pool> = {
    real: REAL,
    reals: REAL,
    matrix: REAL,
    positive: POSITIVE,
    positives: POSITIVE,
    distribution: WEIGHT,
    transitions: WEIGHT,
    probability: {
      simple: [0.5, 0.25, 0.75, 0.2, 0.8, 0.1, 0.9],
      extreme: [1e-3, 1e-8, 0.999, 0.99999999],
      between: [0.01, 0.99],
      has: (p) => p > 0 && p < 1,
    },
    binary: among([0, 1]),
    count: { ...among([1, 2, 0, 3, 4, 5], [7, 20, 100]), has: (n) => Number.isInteger(n) && n >= 0 },
    index: among(range(size).map((k) => k + 1)),
  };
  return pools[domain];
}

export const sumsToOne = (domain: Domain): boolean => domain === "distribution" || domain === "transitions";

/** At the first few points, all the entries of a kind are equal. */
const LEVEL_POINTS = 9;
const [WITH_LISTS, WITHOUT] = [54, 99];
const MOST_WORLDS = 7000;

/** For lines and definitions with these `texts`. They are the same every time. */
export function pointsFor({ domains, parents }: Context, texts: readonly unknown[]): Point[] {
  const [random, least] = [seededRandom(0), leastSize(texts)];
  const hasLists = [...domains.values()].some((domain) => RANKS[domain] > 0);
  const sizes = [0, 1, 0, 2, 1].map((more) =>
    (least + more) ** parents.size > MOST_WORLDS ? least : least + more,
  );
  if (least ** parents.size > MOST_WORLDS)
    fail(`${parents.size} random variables of ${least} values each are too many to enumerate`);
  const networks = range(2 * sizes.length).map((k) =>
    once(() => randomNetwork(parents, sizes[k % sizes.length], k)),
  );
  const drawers = new Map([...domains].map(([name, domain]) => [name, drawer(domain, random)]));
  const points = range(hasLists ? WITH_LISTS : WITHOUT).map((k) => {
    const size = sizes[k % sizes.length];
    const values = [...domains].map(
      ([name, domain]) =>
        [name, range(size ** RANKS[domain]).map(() => drawers.get(name)!(k, size))] as const,
    );
    return { size, values: new Map(values), network: networks[k % networks.length] };
  });
  // Each scalar in turn takes each number of the text.
  const scalars = [...domains].filter(([, domain]) => RANKS[domain] === 0 && poolOf(domain, least).between);
  const suggested = numbersIn(texts).flatMap((x) =>
    scalars.flatMap(([name, domain]) =>
      poolOf(domain, least).has(x) ? { ...points[0], values: new Map(points[0].values).set(name, [x]) } : [],
    ),
  );
  // The shortest lists make the plainest counterexamples.
  return [...points, ...suggested].sort((a, b) => a.size - b.size);
}

/** Gives an entry of one letter at point k. */
function drawer(domain: Domain, random: Random): (k: number, size: number) => number {
  // Dealing from a pack leaves no extreme value untried.
  let pack: number[] = [];
  return (k, size) => {
    const { simple, extreme, between } = poolOf(domain, size);
    if (k < LEVEL_POINTS) return simple[k % simple.length];
    if (k % 3 === 2 && domain !== "index" && (RANKS[domain] === 0 || random() < 0.5))
      return (pack = pack.length > 0 ? pack : shuffled(extreme, random)).pop()!;
    if (k % 3 === 0 || !between) return simple[Math.floor(random() * simple.length)];
    return Number((between[0] + random() * (between[1] - between[0])).toFixed(2));
  };
}

/** The author's own values. */
export function readPoint(
  at: Readonly<Record<string, unknown>>,
  { domains }: Context,
  texts: readonly unknown[],
): Point {
  checkKeys("at", at, [...domains.keys()]);
  const size = (Object.values(at).find(isList) ?? { length: leastSize(texts) }).length;
  const values = Object.entries(at).map(([name, value]) => {
    const domain = domains.get(name)!;
    const rowsOf = (item: unknown, rank: number): unknown[][] => {
      if (rank === 0) return [[item]];
      if (!isList(item) || item.length !== size)
        fail(
          `at.${name} must be ${RANKS[domain] === 1 ? "a list" : `${size} lists`} of ${size} numbers, as all lists have one length`,
        );
      return rank === 1 ? [Array.from(item)] : Array.from(item).flatMap((row) => rowsOf(row, 1));
    };
    const rows = rowsOf(value, RANKS[domain]) as number[][];
    const bad = rows.flat().findIndex((x) => typeof x !== "number" || !poolOf(domain, size).has(x));
    if (bad >= 0) fail(`at.${name} has ${quote(rows.flat()[bad])}, which is outside its domain, "${domain}"`);
    const off = sumsToOne(domain) && rows.find((row) => Math.abs(sum(row) - 1) > 1e-9);
    if (off) fail(`at.${name} sums to ${Number(sum(off).toPrecision(9))}, not 1`);
    return [name, rows.flat()] as const;
  });
  return { size, values: new Map(values) };
}

/** Lists must be long enough for the z[3] that any of these texts names. */
function leastSize(texts: readonly unknown[]): number {
  const places = texts.flatMap(
    (text) => String(text).match(/(?<=\[\s*)\d(?=\s*[\],])|(?<=,\s*)\d(?=\s*\])/g) ?? [],
  );
  return Math.max(2, ...places.map(Number));
}

/** A number in a line, such as the 7 of 1 / (x − 7), may be just where it fails. */
function numbersIn(texts: readonly unknown[]): number[] {
  const written = texts
    .flatMap((text) => String(text).match(/(?<![\w.])\d*\.?\d+(e-?\d+)?/g) ?? [])
    .map(Number);
  const unusual = [...new Set(written)].filter((x) => !REAL.simple.includes(x) && x < 1e9);
  return unusual.slice(0, 6).flatMap((x) => [x, -x]);
}
