import { given } from "../../checks/arguments";
import { fail } from "../../checks/errors";
import { figure, literal, type Attributes, type Figure } from "./figure";

/** The words on a figure. They show as typed: neither HTML nor TeX. */
export interface Labels {
  title?: string;
  xLabel?: string;
  yLabel?: string;
}

export const LABELS = ["title", "xLabel", "yLabel"];

/** Traces, their usual labels, and any other attributes of a layout. */
type Chart = Labels & Attributes & { data: readonly object[]; xaxis?: Attributes; yaxis?: Attributes };

/** A figure with a title and two labelled axes. The user's `labels` take the place of the usual ones. */
export function chart(labels: Labels, usual: Chart): Figure {
  const own = given({ title: labels.title, xLabel: labels.xLabel, yLabel: labels.yLabel });
  const { data, title, xLabel, yLabel, xaxis, yaxis, ...rest } = { ...usual, ...(own as Labels) };
  const titled = (text?: string): Attributes => (text ? { title: { text: literal(text) } } : {});
  const axes = { xaxis: { ...titled(xLabel), ...xaxis }, yaxis: { ...titled(yLabel), ...yaxis } };
  return figure({ data, layout: { ...titled(title), ...axes, ...rest } });
}

/** An axis with names at 0, 1, 2, … On a category axis, plotly.js would read "10" or "2024-01" as values. */
export function namedAxis(names: readonly unknown[]): Attributes {
  return {
    tickvals: names.map((_, place) => place),
    ticktext: names.map(literal),
    showgrid: false,
    zeroline: false,
  };
}

export function checkSize(what: string, count: number, most: number): void {
  if (count === 0) fail(`there are no ${what} to draw`);
  if (count > most) fail(`${count} ${what} are too many for this figure, which takes up to ${most}`);
}
