// An optimiser wants a list of numbers that may be anything. These are the parameters on their links' scales.
import { argmax, zeroMatrix, zeros } from "../numerics/arrays";
import { fromLogs } from "../numerics/log-space";
import { SHARES, type Parameter } from "./parameters";

/** All the parameters' values, laid end to end, are the slots. */
export interface Coordinates {
  readonly start: readonly number[];
  /** Each slot's coordinate, or −1 if it is held. Slots that are tied have the same one. */
  readonly places: readonly number[];
  valuesAt(x: readonly number[]): number[][];
  /** From the derivatives by the slots to those by the coordinates. */
  gradient(bySlot: readonly number[]): number[];
  /** The same for a matrix, whose `blocks` lie along its diagonal. The result is positive definite. */
  information(blocks: readonly (readonly (readonly number[])[])[]): number[][];
}

/** Values for which `tie` gives one name move together, and those for which it gives null don't move. */
export function coordinatesOf(
  parameters: readonly Parameter[],
  tie: (k: number, d: number) => string | null = (k, d) => `${k} ${d}`,
): Coordinates {
  const [start, ridges, named] = [[] as number[], [] as number[], new Map<string, number>()];
  const rows = parameters.map(({ domain, values }, k) => {
    // Shares sum to 1, so the largest follows from the others.
    const reference = domain === SHARES ? argmax(values) : -1;
    return values.map((value, d) => {
      const [name, real] = [tie(k, d), domain.link(value)];
      if (name === null || d === reference || !Number.isFinite(real)) return -1;
      if (!named.has(name)) {
        named.set(name, start.push(real) - 1);
        ridges.push(domain.ridge);
      }
      return named.get(name) as number;
    });
  });
  const places = rows.flat();
  return {
    start,
    places,
    valuesAt: (x) => parameters.map((parameter, k) => movedValues(parameter, rows[k], x)),
    gradient(bySlot) {
      const gradient = zeros(start.length);
      places.forEach((place, slot) => place >= 0 && (gradient[place] += bySlot[slot]));
      return gradient;
    },
    information(blocks) {
      const matrix = gathered(blocks, places, start.length);
      matrix.forEach((row, k) => (row[k] = row[k] * (1 + 1e-12) + ridges[k] || 1));
      return matrix;
    },
  };
}

function movedValues(
  { domain, values }: Parameter,
  places: readonly number[],
  x: readonly number[],
): number[] {
  if (domain !== SHARES || places.every((place) => place < 0))
    return places.map((place, d) => (place < 0 ? values[d] : domain.inverse(x[place])));
  return fromLogs(places.map((place, d) => (place < 0 ? Math.log(values[d]) : x[place])));
}

function gathered(
  blocks: readonly (readonly (readonly number[])[])[],
  places: readonly number[],
  size: number,
): number[][] {
  const matrix = zeroMatrix(size, size);
  let first = 0;
  for (const block of blocks) {
    const own = places.slice(first, (first += block.length));
    own.forEach((a, i) => own.forEach((b, j) => a >= 0 && b >= 0 && (matrix[a][b] += block[i][j])));
  }
  return matrix;
}
