// Nodes and arrows, for the figures that have no axes.
import type { Attributes } from "./figure";

export type Point = readonly [number, number];

export const HIDDEN_AXIS = { visible: false, fixedrange: true };

function placed(at: number): number {
  return Number(at.toFixed(3));
}

/** `null` breaks a line. */
export function coordinates(points: readonly (Point | null)[]): Record<"x" | "y", (number | null)[]> {
  return { x: points.map((at) => at && placed(at[0])), y: points.map((at) => at && placed(at[1])) };
}

/** Each path ends in the tip of an arrowhead, which is `head` pixels long. */
export function arrowTrace(
  paths: readonly (readonly Point[])[],
  line: { color: string; width: number },
  head: number,
): Attributes {
  const points = paths.flatMap((path) => [null, ...path]).slice(1);
  const sizes = points.map((point, k) => (point && !points[k + 1] ? head : 0));
  return {
    type: "scatter",
    mode: "lines+markers",
    ...coordinates(points),
    line,
    marker: { symbol: "arrow", angleref: "previous", size: sizes, opacity: 1, line: { width: 0 } },
  };
}

export function ellipse([x, y]: Point, [a, b]: Point, fill: string, rim: string): Attributes {
  const [x0, x1, y0, y1] = [x - a, x + a, y - b, y + b].map(placed);
  return { type: "circle", x0, x1, y0, y1, layer: "below", fillcolor: fill, line: { color: rim, width: 2 } };
}
