import { checkOptions, given } from "../../checks/arguments";
import { confusion as countConfusion } from "../../evaluation/labels";
import type { Listed } from "../../evaluation/pairs";
import { LABELS, type Labels } from "../base/chart";
import type { Figure } from "../base/figure";
import { heatmap } from "../data/heatmap";

/** How often each right label (a row) got each prediction (a column). */
export function confusion<S extends string>(
  gold: Listed<S | null>,
  predicted: Listed<S>,
  options: Labels = {},
): Figure {
  checkOptions("plot.confusion", options, LABELS);
  const labels = { title: "Confusion", xLabel: "predicted", yLabel: "right label", ...given(options) };
  return heatmap(countConfusion(gold, predicted), labels);
}
