import type { StoredFigure } from "./stored";

/** Those of plotly.js's cartesian bundle, which is a third of the size of the whole. */
const CARTESIAN =
  /^(bar|box|contour|heatmap|histogram(2d(contour)?)?|image|pie|scatter|scatterternary|violin)$/;

export function needsAllTraces(figure: unknown): boolean {
  const { data, frames } = figure as StoredFigure;
  const traces = [data, ...[frames ?? []].flat().map((frame) => frame?.data)].flat() as { type?: string }[];
  return traces.some((trace) => !CARTESIAN.test(trace?.type ?? "scatter"));
}
