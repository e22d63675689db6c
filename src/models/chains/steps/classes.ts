// The structure of a chain depends only on which transitions are possible, however unlikely they are.
import { range } from "../../../numerics/arrays";

/** The fewest steps from any of `sources` to each state, or −1 where there is no way. */
export function distances(
  size: number,
  sources: readonly number[],
  canStep: (from: number, to: number) => boolean,
): number[] {
  const distance = new Array<number>(size).fill(-1);
  const queue = [...sources];
  for (const source of sources) distance[source] = 0;
  for (const from of queue) {
    for (let to = 0; to < size; to++) {
      if (distance[to] >= 0 || !canStep(from, to)) continue;
      distance[to] = distance[from] + 1;
      queue.push(to);
    }
  }
  return distance;
}

export interface StateClass {
  readonly members: number[];
  readonly closed: boolean;
  /** 0 for a lone state that can never return to itself. */
  readonly period: number;
}

/** Two states are in one class if each can reach the other. A class is closed if nothing leaves it. */
export function communicatingClasses(matrix: number[][]): StateClass[] {
  const size = matrix.length;
  const placed = new Set<number>();
  const classes: StateClass[] = [];
  for (let first = 0; first < size; first++) {
    if (placed.has(first)) continue;
    const out = distances(size, [first], (i, j) => matrix[i][j] > 0);
    const back = distances(size, [first], (i, j) => matrix[j][i] > 0);
    const reached = range(size).filter((j) => out[j] >= 0);
    const members = reached.filter((j) => back[j] >= 0);
    members.forEach((j) => placed.add(j));
    classes.push({
      members,
      closed: members.length === reached.length,
      period: classPeriod(matrix, members, out),
    });
  }
  return classes;
}

/** The gcd of all cycle lengths, which is the gcd of distance[i] + 1 − distance[j] over the class's edges. */
function classPeriod(matrix: number[][], members: number[], distance: number[]): number {
  let period = 0;
  for (const i of members) {
    for (const j of members) if (matrix[i][j] > 0) period = gcd(period, distance[i] + 1 - distance[j]);
  }
  return period;
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
