import { checkFinite, checkOptions, checkRecord } from "../../checks/arguments";
import { fail } from "../../checks/errors";
import { namesOf } from "../../checks/names";
import type { Roc } from "../../evaluation/roc";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { rounded, short, type Figure } from "../base/figure";
import { wrapped } from "../base/names";
import { ifThinned } from "../base/panels";
import { colour, DASHES, GREY } from "../base/theme";
import { total } from "../base/thinning";

type Point = Roc["points"][number];

const MOST_POINTS = 2000;

/** True against false positives at each threshold, for one result of `roc` or several named ones. */
export function roc(curves: Roc | Readonly<Record<string, Roc>>, options: Labels = {}): Figure {
  checkOptions("plot.roc", options, LABELS);
  checkRecord("curves", curves);
  const named = (Array.isArray(curves.points) ? { "": curves } : curves) as Record<string, Roc>;
  const names = namesOf(named);
  checkSize("curves", names.length, 24);
  const all = names.map((name) => pointsOf(name || "curve", named[name]));
  const drawn = all.map(thinned);
  const traces = drawn.map((points, place) => {
    const [name, area] = [names[place], `area ${named[names[place]].area.toFixed(3)}`];
    return {
      type: "scatter",
      mode: "lines",
      name: name === "" ? area : `${wrapped(name)} (${area})`,
      x: points.map(({ falsePositiveRate }) => rounded(falsePositiveRate)),
      y: points.map(({ truePositiveRate }) => rounded(truePositiveRate)),
      hovertext: points.map(({ threshold }) => `threshold ${short(threshold)}`),
      line: { color: colour(place), dash: DASHES[Math.floor(place / 8)], width: 2.5 },
    };
  });
  const line = { color: GREY, dash: "dot" };
  const chance = { type: "scatter", mode: "lines", name: "chance", x: [0, 1], y: [0, 1], line };
  const axis = { range: [-0.02, 1.02], dtick: 0.2 };
  return chart(options, {
    data: [...traces, chance],
    title: "ROC curve",
    xLabel: "false positive rate",
    yLabel: "true positive rate",
    xaxis: axis,
    yaxis: axis,
    ...ifThinned(total(drawn), total(all)),
  });
}

function pointsOf(name: string, curve: Roc): readonly Point[] {
  if (!Array.isArray(curve?.points))
    fail("plot.roc takes what roc(gold, scores) returns, or a record of those");
  checkFinite(`${name}.area`, curve.area);
  curve.points.forEach((point, k) => {
    for (const rate of ["falsePositiveRate", "truePositiveRate"])
      if (!Number.isFinite(point?.[rate])) checkFinite(`${name}.points[${k}].${rate}`, point?.[rate]);
  });
  return curve.points;
}

/** The rates' sum climbs from 0 to 2. The first and last points in each small step of it keep the curve's corners. */
function thinned(points: readonly Point[]): readonly Point[] {
  if (points.length <= MOST_POINTS) return points;
  const steps = points.map((at) =>
    Math.floor(((at.falsePositiveRate + at.truePositiveRate) * MOST_POINTS) / 4),
  );
  return points.filter((_, k) => steps[k] !== steps[k - 1] || steps[k] !== steps[k + 1]);
}
