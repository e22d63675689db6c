// From one hill to another. One state is merged into the rest, and then takes over a part of another, or of them all.
import { partForms, type Form } from "../../../../distributions/family";
import { argmax, normalise, range, sum, zeroMatrix } from "../../../../numerics/arrays";
import { shuffled, type Random } from "../../../../numerics/random";
import { streamOf, type Data } from "../../observed";
import { asPoint, type Guess } from "./guesses";

/** For each sequence and position, the chance of each state. */
type Marginals = readonly (readonly (readonly number[])[])[];

/** A position, and what it may be ranked by. */
interface Place {
  readonly n: number;
  readonly t: number;
  readonly height: number;
}

export function rearranged(data: Data, form: Form, marginals: Marginals, random: Random): Guess {
  const pick = <V>(items: readonly V[]): V => items[Math.floor(random() * items.length)];
  const size = marginals.flat()[0].length;
  const [freed, heir, other] = shuffled(range(size), random);
  const weights = marginals.map((rows) => rows.map((row) => merged(row, freed, heir)));
  const host = pick([heir, other ?? heir, undefined]);
  const places = heightsIn(data, form, random).filter(
    ({ n, t }) => host === undefined || argmax(weights[n][t]) === host,
  );
  for (const { n, t } of pick(PARTS)(places, random))
    weights[n][t] = range(size).map((j) => (j === freed ? 1 : 1e-3));
  return { weights: (n, t) => weights[n][t], steps: stepsIn(weights, size) };
}

/** Every state keeps a trace, so that none is left with nothing to be fitted to. */
function merged(row: readonly number[], freed: number, heir: number): number[] {
  return normalise(row.map((p, j) => 1e-6 + (j === freed ? 0 : j === heir ? p + row[freed] : p)));
}

/** The observed positions, with one number of a random stream. Symbols get theirs at random. */
function heightsIn(data: Data, form: Form, random: Random): Place[] {
  const k = Math.floor(random() * partForms(form).length);
  const [{ family, symbols }, values] = [
    partForms(form)[k],
    form.streams ? streamOf(data, form.streams[k][0]) : data,
  ];
  const [ofSymbol, share] = [new Map(symbols?.map((symbol) => [symbol, random()])), random()];
  const pointOf = symbols ? (x: unknown): number[] => [Number(ofSymbol.get(x as string))] : asPoint(family);
  return values.flatMap(({ observations }, n) =>
    Array.from(observations).flatMap((x, t) => {
      const point = x === null ? [] : pointOf(x);
      return point.length > 0 ? { n, t, height: point[Math.floor(share * point.length)] } : [];
    }),
  );
}

/** A run of random length. A short one, down to 3, is as likely as a long one, up to two thirds. */
function stretch(places: readonly Place[], random: Random, start = random()): Place[] {
  const length = Math.round(3 * Math.max(1, places.length / 4.5) ** random());
  const from = Math.round(start * Math.max(0, places.length - length));
  return places.slice(from, from + length);
}

const byHeight = (places: readonly Place[]): Place[] => places.toSorted((a, b) => a.height - b.height);

/** The ways to take a part of some positions, which are in the order of time. */
const PARTS: ((places: readonly Place[], random: Random) => Place[])[] = [
  // A time.
  (places, random) => stretch(places, random),
  // A band of levels, the lowest or the highest, and both ends.
  (places, random) => stretch(byHeight(places), random),
  (places, random) => stretch(byHeight(places), random, Math.round(random())),
  (places, random) => [0, 1].flatMap((end) => stretch(byHeight(places), random, end)),
  // The first or the last position of each stay, and every other position.
  (places) => places.filter(({ t }, k) => places[k - 1]?.t !== t - 1),
  (places) => places.filter(({ t }, k) => places[k + 1]?.t !== t + 1),
  (places) => places.filter(({ t }) => t % 2 === 0),
];

/** How often the guess takes each step, and a little more. */
function stepsIn(weights: Marginals, size: number): number[][] {
  const steps = zeroMatrix(size, size);
  for (const rows of weights)
    for (let t = 1; t < rows.length; t++)
      for (let i = 0; i < size; i++)
        for (let j = 0; j < size; j++) steps[i][j] += rows[t - 1][i] * rows[t][j];
  return steps.map((row) => row.map((count) => count + 0.02 * sum(row) + 0.1));
}
