import { checkOptions, checkRecord } from "../../checks/arguments";
import { fail } from "../../checks/errors";
import { namesOf } from "../../checks/names";
import type { Calibration } from "../../evaluation/probabilities";
import { chart, LABELS, type Labels } from "../base/chart";
import { literal, rounded, type Figure } from "../base/figure";
import { colour, GREY, marker } from "../base/theme";

/** Accuracy against confidence, for one result of `calibration` or several named ones. Below the diagonal is too sure. */
export function calibration(
  results: Calibration | Readonly<Record<string, Calibration>>,
  options: Labels = {},
): Figure {
  checkOptions("plot.calibration", options, LABELS);
  checkRecord("results", results);
  const named = (Array.isArray(results.bins) ? { model: results } : results) as Record<string, Calibration>;
  const curves = namesOf(named).map((name, place) => {
    const bins =
      named[name]?.bins ?? fail("plot.calibration takes what calibration(gold, probabilities) returns");
    return {
      type: "scatter",
      mode: "lines+markers",
      name: literal(name),
      x: bins.map(({ confidence }) => rounded(confidence)),
      y: bins.map(({ accuracy }) => rounded(accuracy)),
      hovertext: bins.map(({ count }) => `${count} predictions`),
      line: { color: colour(place) },
      marker: { ...marker(place), size: 8 },
    };
  });
  const least = Math.floor(10 * Math.min(...curves.flatMap(({ x }) => x as number[]))) / 10;
  const [ends, line] = [[least, 1], { color: GREY, dash: "dot" }];
  return chart(options, {
    data: [...curves, { type: "scatter", mode: "lines", name: "calibrated", x: ends, y: ends, line }],
    title: "Calibration",
    xLabel: "confidence",
    yLabel: "share that were right",
  });
}
