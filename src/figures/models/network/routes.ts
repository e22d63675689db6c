// The way that each edge takes from rim to rim, round the nodes in between.
import { evenlySpaced, max, min, range } from "../../../numerics/arrays";
import type { Point } from "../../base/diagram";
import type { Edge } from "./grid";

/** Ellipses of one size, in rows. All lengths are in pixels. */
export interface Nodes {
  readonly centres: readonly Point[];
  readonly radii: Point;
  /** From one row's centres to the next one's. */
  readonly rowStep: number;
}

/** How far an edge keeps from a node that it passes. */
const CLEARANCE = 6;

/** An edge is straight if it can be, or else the gentlest arc that is clear, or else winds between the nodes. */
export function routes(nodes: Nodes, edges: readonly Edge[]): Point[][] {
  const crossings: Point[] = [];
  return edges.map((edge) => {
    const [from, to] = edge.map((node) => nodes.centres[node]);
    const path = canBeStraight(nodes, edge)
      ? [from, to]
      : (arcs(from, to).find((arc) => isClear(nodes, edge, arc)) ?? winding(nodes, from, to, crossings));
    return fromRim(fromRim(path, nodes.radii).reverse(), nodes.radii).reverse();
  });
}

export function canBeStraight(nodes: Nodes, edge: Edge): boolean {
  return isClear(nodes, edge, [nodes.centres[edge[0]], nodes.centres[edge[1]]]);
}

function isClear({ centres, radii: [a, b] }: Nodes, edge: Edge, path: readonly Point[]): boolean {
  const heights = path.map(([, y]) => y);
  const [top, bottom] = [min(heights) - b - CLEARANCE, max(heights) + b + CLEARANCE];
  return centres.every((centre, node) => {
    if (edge.includes(node) || centre[1] < top || centre[1] > bottom) return true;
    const points = path.map((point) => inRadii(point, centre, [a + CLEARANCE, b + CLEARANCE]));
    return points.slice(1).every((point, k) => nearest(points[k], point) >= 1);
  });
}

/** In these units, the ellipse is the unit circle. */
function inRadii([x, y]: Point, centre: Point, [a, b]: Point): Point {
  return [(x - centre[0]) / a, (y - centre[1]) / b];
}

/** How near a segment comes to the origin. */
function nearest(p: Point, q: Point): number {
  const [dx, dy] = [q[0] - p[0], q[1] - p[1]];
  const s = -(p[0] * dx + p[1] * dy) / (dx * dx + dy * dy);
  return Math.hypot(...between(p, q, Math.min(1, Math.max(0, s))));
}

function between(p: Point, q: Point, s: number): Point {
  return [p[0] + s * (q[0] - p[0]), p[1] + s * (q[1] - p[1])];
}

/** A Bézier curve, by de Casteljau's rule. */
function curve(...controls: Point[]): Point[] {
  const at = (points: Point[], s: number): Point =>
    points.length === 1
      ? points[0]
      : at(
          points.slice(1).map((point, k) => between(points[k], point, s)),
          s,
        );
  return evenlySpaced(0, 1, 20).map((s) => at(controls, s));
}

/** Ever deeper arcs to either side. The first bows upwards from a row, and otherwise away from the middle. */
function arcs(from: Point, to: Point): Point[][] {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const side = Math.sign(dy === 0 ? dx : dy * (from[0] + to[0] || 1));
  const bows = range(9).flatMap((k) => [side, -side].map((sign) => (sign * (30 + 14 * k)) / length));
  return bows.map((bow) => {
    const [p, q] = [0.2, 0.8]
      .map((s) => between(from, to, s))
      .map(([x, y]): Point => [x + bow * dy, y - bow * dx]);
    return curve(from, p, q, to);
  });
}

/** This way is always clear: it goes straight through a gap in each row, and sideways only between rows. */
function winding(nodes: Nodes, from: Point, to: Point, crossings: Point[]): Point[] {
  if (from[1] > to[1]) return winding(nodes, to, from, crossings).reverse();
  const {
    radii: [a, b],
    rowStep,
  } = nodes;
  const rows = Math.round((to[1] - from[1]) / rowStep);
  const gaps = range(Math.max(0, rows - 1)).map((k) =>
    gapNear(nodes, between(from, to, (k + 1) / rows), crossings),
  );
  crossings.push(...gaps);
  // Leaning towards where they go, a node's edges meet its rim at different places.
  const leaning = ([x, y]: Point, [towards]: Point): Point => [
    x + 0.6 * a * Math.tanh((towards - x) / (4 * a)),
    y,
  ];
  const stops = [leaning(from, gaps[0] ?? to), ...gaps, leaning(to, gaps.at(-1) ?? from)];
  const [rim, middle, side] = [b + CLEARANCE, rowStep / 2, rows === 0 ? 1 : -1];
  const turns = stops.slice(1).flatMap(([x, y], k) => {
    const [x0, y0] = stops[k];
    return curve([x0, y0 + rim], [x0, y0 + middle], [x, y + side * middle], [x, y + side * rim]);
  });
  return [from, ...turns, to];
}

/** The nearest place in a row that no node takes, nor an earlier edge. */
function gapNear({ centres, radii }: Nodes, [x, y]: Point, crossings: readonly Point[]): Point {
  const isFree = (at: number, taken: readonly Point[], room: number): boolean =>
    taken.every((other) => Math.abs(other[1] - y) > 1 || Math.abs(other[0] - at) >= room);
  for (let shift = 0; ; shift++)
    for (const at of [x + shift, x - shift])
      if (isFree(at, centres, radii[0] + CLEARANCE) && isFree(at, crossings, 5)) return [at, y];
}

/** Without the part that lies within the node at its start, or within that node's outline. */
function fromRim(path: readonly Point[], [a, b]: Point): Point[] {
  const isOutside = (point: Point): boolean => Math.hypot(...inRadii(point, path[0], [a + 1, b + 1])) >= 1;
  const first = path.findIndex(isOutside);
  let [inside, outside] = [path[first - 1], path[first]];
  for (let halvings = 0; halvings < 16; halvings++) {
    const middle = between(inside, outside, 0.5);
    if (isOutside(middle)) outside = middle;
    else inside = middle;
  }
  // An arrowhead takes its direction from the last piece, which must not be too short to have one.
  const rest = path.slice(first);
  return [outside, ...rest.slice(Math.hypot(...inRadii(rest[0], outside, [1, 1])) < 2 ? 1 : 0)];
}
