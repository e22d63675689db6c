// Centred rows suit a small graph. In a tangled one, nodes step aside so that more edges can be straight.
import { max, range, sum } from "../../../numerics/arrays";
import { seededRandom } from "../../../numerics/random";
import type { Point } from "../../base/diagram";
import type { Edge, Graph, Grid } from "./grid";
import { canBeStraight } from "./routes";

/** What a bent edge and a crossing cost, where an edge from one row to the next costs 1. */
const [BEND, CROSSING] = [5, 1];

/** Tries moves at random, and keeps each that costs less than a threshold, which falls to 0. */
export function settled(start: Grid, graph: Graph, columns: number): Grid {
  const { size, edges, undirected } = graph;
  const skipping = edges.filter(([from, to]) => Math.abs(start[from][1] - start[to][1]) !== 1);
  if (countBent(start, skipping) === 0) return start;

  const random = seededRandom(1);
  const pick = (count: number): number => Math.floor(random() * count);
  const rows = max(start.map(([, row]) => row)) + 1;
  // A move takes time in proportion to the square of the edges.
  const moves = Math.min(300 * size, Math.floor(2e7 / edges.length ** 2));
  let [grid, cost] = [start, costOf(start, edges)];
  for (const k of range(moves)) {
    const node = pick(size);
    const next = moved(grid, node, [(pick(2 * columns - 1) - columns + 1) / 2, grid[node][1] + pick(3) - 1]);
    const pointsDown = undirected || edges.every(([from, to]) => next[from][1] < next[to][1]);
    if (!pointsDown || !hasRoom(next, node, rows)) continue;
    const nextCost = costOf(next, edges);
    if (nextCost - cost < 4 * (1 - k / moves) ** 2) [grid, cost] = [next, nextCost];
  }
  return grid;
}

/** A node that stands there already takes the other's place. */
function moved(grid: Grid, node: number, to: Point): Grid {
  return grid.map((at, other) =>
    other === node ? to : at[0] === to[0] && at[1] === to[1] ? grid[node] : at,
  );
}

function hasRoom(grid: Grid, node: number, rows: number): boolean {
  const [column, row] = grid[node];
  const isApart = grid.every(([x, y], other) => other === node || y !== row || Math.abs(x - column) >= 1);
  return isApart && row >= 0 && row < rows;
}

function costOf(grid: Grid, edges: readonly Edge[]): number {
  const lines = edges.map(([from, to]) => [grid[from], grid[to]]);
  const length = sum(lines.map(([p, q]) => Math.sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2)));
  const crossings = sum(
    lines.map((line, k) => lines.slice(0, k).filter((other) => cross(line, other)).length),
  );
  return length + BEND * countBent(grid, edges) + CROSSING * crossings;
}

/** With nodes of a usual size, on a grid of 100 pixels. */
function countBent(grid: Grid, edges: readonly Edge[]): number {
  const centres = grid.map(([column, row]): Point => [100 * column, 100 * row]);
  return edges.filter((edge) => !canBeStraight({ centres, radii: [39, 26], rowStep: 100 }, edge)).length;
}

/** Each segment has the other's ends on its two sides. */
function cross([a, b]: Point[], [c, d]: Point[]): boolean {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

function side(p: Point, q: Point, r: Point): number {
  return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
}
