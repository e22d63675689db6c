// A few lines of text that stand beside a plot or, on a phone, under it.
import type { Attributes } from "./figure";

const NAME = "aside";
/** In pixels: the right margin that an aside needs beside a plot, and the height that it needs under one. */
export const [ASIDE_WIDTH, ASIDE_HEIGHT] = [225, 170];
/** The x axis's labels stand between a plot and the aside under it. */
const AXIS_HEIGHT = 55;

/** The annotation, for a layout with that margin. The lines are plotly's own text. */
export function aside(lines: readonly string[]): Attributes {
  const place = { xref: "paper", yref: "paper", x: 1, y: 1, xshift: 15, xanchor: "left", yanchor: "top" };
  return {
    name: NAME,
    text: lines.join("<br>"),
    ...place,
    align: "left",
    showarrow: false,
    font: { size: 14 },
  };
}

export function hasAside({ annotations }: Attributes = {}): boolean {
  return Array.isArray(annotations) && annotations.some((each) => each?.name === NAME);
}

/** The layout with its aside under the plot. `room` is the height that the two share, in pixels. */
export function withAsideUnder(layout: Attributes, room: number): Attributes {
  const bottom = ASIDE_HEIGHT / room;
  const under = { x: 0, y: bottom, xshift: 0, yshift: -AXIS_HEIGHT };
  return {
    ...layout,
    margin: {},
    yaxis: { ...(layout.yaxis as Attributes), domain: [bottom, 1] },
    annotations: (layout.annotations as Attributes[]).map((each) =>
      each.name === NAME ? { ...each, ...under } : each,
    ),
  };
}
