// Where a graph's nodes and edges go, in pixels at full size. y grows downwards.
import { max, min, range } from "../../../numerics/arrays";
import type { Point } from "../../base/diagram";
import { chainGrid, layeredGrid, type Edge, type Graph, type Grid } from "./grid";
import type { Label } from "./labels";
import { canBeStraight, routes, type Nodes } from "./routes";
import { settled } from "./settle";

export interface Layout {
  readonly centres: readonly Point[];
  readonly radii: Point;
  readonly paths: readonly (readonly Point[])[];
}

/** A phone shrinks a picture this wide to about half, at which its names can still be read. */
const WIDEST = 680;
/** Between the rims of two neighbours. */
const [USUAL_GAP, LEAST_GAP] = [48, 24];

/** A graph that is too wide is turned on its side or, if that is too wide as well, has its rows wrapped. */
export function layout(graph: Graph, labels: readonly Label[]): Layout {
  const radii = radiiAround(labels);
  const columns = Math.max(2, Math.floor((WIDEST + LEAST_GAP) / (2 * radii[0] + LEAST_GAP)));
  const chain = chainGrid(graph);
  if (chain && extent(chain, 0) + 1 <= columns) return upright(chain, graph.edges, radii);
  const grid = chain ?? layeredGrid(graph);
  if (extent(grid, 0) + 1 > columns) {
    const turned = sideways(grid, graph.edges, radii);
    if (extent(turned.centres, 0) + 2 * radii[0] <= WIDEST) return turned;
  }
  return upright(settled(layeredGrid(graph, columns), graph, columns), graph.edges, radii);
}

/** A circle if all the names are short, and otherwise an ellipse. */
export function radiiAround(labels: readonly Label[]): Point {
  const radius = max([19, ...labels.map(({ size }) => Math.hypot(...size) / 2 + 3)]);
  if (radius <= 36) return [radius, radius];
  const b = max([22, ...labels.map(({ size }) => 0.9 * size[1])]);
  // The corner (x, y) of a label lies on the ellipse when (x / a)² + (y / b)² = 1.
  return [max([b, ...labels.map(({ size: [w, h] }) => w / 2 / Math.sqrt(1 - (h / 2 / b) ** 2) + 2)]), b];
}

function upright(grid: Grid, edges: readonly Edge[], radii: Point): Layout {
  // Nodes close up before the picture has to shrink much.
  const spare = (0.7 * WIDEST - 2 * radii[0]) / Math.max(1, extent(grid, 0)) - 2 * radii[0];
  const gap = Math.min(USUAL_GAP, Math.max(LEAST_GAP, spare));
  return inRows(grid, edges, radii, gap, 600 / (1 + extent(grid, 1)));
}

/** The grid's rows become columns, from left to right. */
export function sideways(grid: Grid, edges: readonly Edge[], radii: Point, gap = LEAST_GAP): Layout {
  const flip = ([x, y]: Point): Point => [y, x];
  const { centres, paths } = inRows(grid, edges, flip(radii), gap, 400);
  return { centres: centres.map(flip), radii, paths: paths.map((path) => path.map(flip)) };
}

/** Rows move apart, by up to `stretch`, if that lets every edge from one to the next be straight. */
function inRows(grid: Grid, edges: readonly Edge[], radii: Point, gap: number, stretch: number): Layout {
  const spacings = range(Math.max(3, Math.floor(stretch / 10))).map((k): Nodes => {
    const rowStep = 2 * radii[1] + USUAL_GAP + 10 * k;
    return {
      centres: grid.map(([column, row]) => [column * (2 * radii[0] + gap), row * rowStep]),
      radii,
      rowStep,
    };
  });
  const short = edges.filter(([from, to]) => Math.abs(grid[from][1] - grid[to][1]) === 1);
  const nodes = spacings.find((each) => short.every((edge) => canBeStraight(each, edge))) ?? spacings[2];
  return { centres: nodes.centres, radii, paths: routes(nodes, edges) };
}

function extent(points: readonly Point[], axis: 0 | 1): number {
  const values = points.map((point) => point[axis]);
  return max(values) - min(values);
}
