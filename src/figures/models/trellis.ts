import { checkChoice, checkCount, checkList, checkOptions } from "../../checks/arguments";
import { fail, quote } from "../../checks/errors";
import type { Distribution, Known } from "../../checks/probabilities";
import type { Covariates } from "../../distributions/covariates";
import { symbolsOf, type HmmSymbols } from "../../explain/symbols";
import type { Hmm } from "../../models/hmm/hmm";
import { kindOf } from "../../models/kinds";
import { range } from "../../numerics/arrays";
import type { DrawableTagger } from "../../trellis";
import { chart, checkSize, LABELS, namedAxis, type Labels } from "../base/chart";
import { literal, short, type Attributes, type Figure } from "../base/figure";
import { observationTexts, posteriorOf } from "./observations";
import { placesInPalette } from "../base/palette";
import { colour, HIGHLIGHT, tint } from "../base/theme";
import { edgesTrace } from "./trellis-edges";
import { trellisSteps } from "./trellis-steps";

export interface PlotTrellisOptions extends Labels {
  /** How many of the observations the model has seen so far: all by default. */
  upTo?: number;
  /** For an HMM that depends on them: one record for each observation. */
  covariates?: Covariates;
  /** An algorithm to step through, node by node: for an HMM of up to 4 states, on up to 6 observations. */
  steps?: "forward" | "viterbi" | "backward";
  /** With `steps`, your own letters, as `explain.forward` takes them. */
  tex?: Partial<HmmSymbols>;
}

/**
 * The states at each position, with the best path marked. A circle shows its state's probability given
 * the observations. With `upTo`, the model has seen only that many of them so far. With `steps`, a
 * slider walks through an algorithm instead.
 */
export function trellis<S extends string, X>(
  model: DrawableTagger<X, S>,
  observations: ArrayLike<Known<X>>,
  options: PlotTrellisOptions = {},
): Figure {
  checkOptions("plot.trellis", options, [...LABELS, "upTo", "covariates", "steps", "tex"]);
  if (typeof model?.posterior !== "function")
    fail(`plot.trellis needs a model such as an HMM, but got ${quote(model)}`);
  checkList("observations", observations);
  if (options.steps !== undefined) return stepped(model, observations, options);
  if (options.tex !== undefined) fail("tex names the letters of the working, so give steps too");
  checkSize("observations", observations.length, 60);
  checkSize("states", model.states.length, 30);
  const { upTo = observations.length, covariates } = options;
  checkCount("upTo", upTo, 1);
  if (upTo > observations.length)
    fail(`upTo is ${upTo}, but there are only ${observations.length} observations`);

  const all = Array.from(observations) as X[];
  const posterior = posteriorOf(model, all, covariates, upTo);
  const best = posterior.best().states.map((state) => model.states.indexOf(state));
  const diameter = Math.max(10, Math.min(44, Math.round(460 / all.length)));
  const xaxis = {
    ...namedAxis(range(all.length)),
    ticktext: ticks(observationTexts(model, all)),
    range: [-0.5, all.length - 0.5],
  };
  return chart(options, {
    data: [edgesTrace(model, upTo), ...nodeTraces(model.states, posterior.marginals(), best, diameter)],
    title: "The best path, and each state's probability",
    xLabel: "observation",
    yLabel: "state",
    xaxis,
    yaxis: { ...namedAxis(model.states), range: [model.states.length - 0.5, -0.5] },
    annotations: range(upTo - 1).map((t) => pathArrow(t, best[t], best[t + 1], diameter)),
    showlegend: false,
    height: 130 + Math.max(200, (diameter + 26) * model.states.length),
  });
}

function stepped(model: object, observations: ArrayLike<unknown>, options: PlotTrellisOptions): Figure {
  const { steps, tex, upTo, covariates } = options;
  checkChoice("steps", steps, ["forward", "viterbi", "backward"]);
  if (kindOf(model) !== "hmm") fail("steps shows the algorithms of an HMM; for this model, leave it out");
  if (upTo !== undefined || covariates !== undefined)
    fail("with steps, plot.trellis takes no upTo or covariates");
  return trellisSteps(model as Hmm<string, unknown>, observations, steps!, symbolsOf(tex), options);
}

/** Streams stand one above the other or, where there is no room for that, give way to the position. */
function ticks(texts: string[][]): string[] {
  const isCrowded = texts.length > 12 && texts.some((parts) => parts.length > 1);
  return texts.map((parts, t) => (isCrowded ? String(t) : parts.map(literal).join("<br>")));
}

function nodeTraces<S extends string>(
  states: readonly S[],
  marginals: Distribution<S>[],
  best: number[],
  diameter: number,
): Attributes[] {
  const places = placesInPalette(states);
  return states.map((state, j) => ({
    type: "scatter",
    mode: diameter >= 32 ? "markers+text" : "markers",
    x: range(marginals.length),
    y: marginals.map(() => j),
    text: marginals.map((each) => each[state].toFixed(2)),
    textfont: { size: 12 },
    hovertext: marginals.map((each) => literal(`${state}: ${short(each[state])}`)),
    hoverinfo: "text",
    marker: {
      size: diameter,
      color: marginals.map((each) => tint(places[j], 0.05 + 0.6 * each[state])),
      line: {
        color: best.map((i) => (i === j ? HIGHLIGHT : colour(places[j]))),
        width: best.map((i) => (i === j ? 3.5 : 1)),
      },
    },
  }));
}

function pathArrow(t: number, from: number, to: number, diameter: number): Attributes {
  const gap = diameter / 2 + 2;
  const ends = {
    ax: t,
    ay: from,
    x: t + 1,
    y: to,
    axref: "x",
    ayref: "y",
    standoff: gap,
    startstandoff: gap,
  };
  return { ...ends, text: "", arrowcolor: HIGHLIGHT, arrowwidth: 3, arrowhead: 2, arrowsize: 0.7 };
}
