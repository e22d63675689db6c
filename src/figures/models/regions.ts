import { checkFinite, checkList, checkOptions, isRecord } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import type { Features } from "../../models/linear/features/dictionary";
import type { Example } from "../../models/linear/dataset";
import type { Classifier } from "../../models/linear/maxent";
import { max, min, range } from "../../numerics/arrays";
import { chart, checkSize, LABELS, type Labels } from "../base/chart";
import { literal, rounded, type Figure } from "../base/figure";
import { placesInPalette } from "../base/palette";
import { ifThinned } from "../base/panels";
import { GREY, marker, tint } from "../base/theme";
import { MOST_VALUES, placesByState, spread, total } from "../base/thinning";

type Model = Classifier<string> | { probability(features: Features): number };

const GRID = 48;

export interface PlotRegionsOptions extends Labels {
  /** The feature along each axis. */
  x: string;
  y: string;
}

/**
 * The examples on the plane of two numeric features, `x` and `y`, over the regions where the model chooses
 * each label. Any other features are held at the values of the first example.
 */
export function regions(
  model: Model,
  examples: readonly Example<string | boolean>[],
  options: PlotRegionsOptions,
): Figure {
  checkOptions("plot.regions", options, ["x", "y", ...LABELS]);
  checkList("examples", examples);
  checkSize("examples", examples.length, MOST_VALUES);
  const { labels, chances } = asClassifier(model);
  const [xs, ys] = [options.x, options.y].map((feature) =>
    examples.map(({ features }, n) => {
      const value = isRecord(features) ? features[feature] : undefined;
      checkFinite(`example ${n}'s feature ${quote(feature)}`, value);
      return value;
    }),
  );
  const [x, y] = [xs, ys].map(gridAcross);
  const grid = y.map((up) =>
    x.map((across) => chances({ ...examples[0].features, [options.x]: across, [options.y]: up } as Features)),
  );
  // A label's region is where its log-odds against its nearest rival are above 0.
  const lead = (p: number[], j: number): number =>
    Number((Math.log(p[j] + 1e-12) - Math.log(max(p.with(j, 0)) + 1e-12)).toFixed(2));
  const places = placesInPalette(labels);
  const areas = labels.map((_, j) => ({
    type: "contour",
    x,
    y,
    z: grid.map((row) => row.map((p) => lead(p, j))),
    contours: { type: "constraint", operation: "<", value: 0 },
    fillcolor: tint(places[j], 0.22),
    line: { color: GREY, width: 1 },
    showlegend: false,
    hoverinfo: "skip",
  }));
  const groups = placesByState(
    labels,
    examples.map(({ label }) => String(label)),
  );
  const drawn = spread(xs, ys, groups);
  const points = labels.map((label, j) => ({
    type: "scatter",
    mode: "markers",
    name: literal(label),
    x: drawn[j].map((n) => xs[n]),
    y: drawn[j].map((n) => ys[n]),
    marker: { ...marker(places[j]), size: examples.length > 50 ? 6 : 12 },
  }));
  const bare = { showgrid: false, zeroline: false };
  return chart(options, {
    data: [...areas, ...points],
    title: "Decision regions",
    xLabel: options.x,
    yLabel: options.y,
    xaxis: { range: [x[0], x[GRID - 1]], ...bare },
    yaxis: { range: [y[0], y[GRID - 1]], ...bare },
    ...ifThinned(total(drawn), total(groups)),
  });
}

function asClassifier(model: Model): { labels: readonly string[]; chances(features: Features): number[] } {
  if (isRecord(model) && "probability" in model) {
    const { probability } = model as { probability(features: Features): number };
    return {
      labels: ["false", "true"],
      chances: (features) => [1 - probability(features), probability(features)],
    };
  }
  if (!isRecord(model) || !("probabilities" in model))
    fail(`plot.regions needs a classifier, but got ${quote(model)}. If it is a fit, pass its .model.`);
  const classifier = model as Classifier<string>;
  function chances(features: Features): number[] {
    const probabilities = classifier.probabilities(features);
    return classifier.labels.map((label) => probabilities[label]);
  }
  return { labels: classifier.labels, chances };
}

function gridAcross(values: number[]): number[] {
  const [low, width] = [min(values), max(values) - min(values) || 1];
  return range(GRID).map((k) => rounded(low + width * ((1.2 * k) / (GRID - 1) - 0.1)) as number);
}
