// A trellis that a reader steps through: one of a slider's frames for each moment of an algorithm.
import type { HmmSymbols } from "../../explain/symbols";
import type { Hmm } from "../../models/hmm/hmm";
import { range } from "../../numerics/arrays";
import { aside, ASIDE_WIDTH } from "../base/aside";
import { chart, checkSize, namedAxis, type Labels } from "../base/chart";
import { literal, type Attributes, type Figure } from "../base/figure";
import { placesInPalette } from "../base/palette";
import { slider } from "../base/slider";
import { colour, GREY, HIGHLIGHT, ON_PALE, pale } from "../base/theme";
import { observationTexts } from "./observations";
import { joinedEdgesTrace } from "./trellis-edges";
import { momentsOf, type Algorithm, type Arrow, type Moment, type Node } from "./trellis-moments";

/** With more, the numbers have no room. Each node also costs a frame in the saved notebook. */
const [MOST_POSITIONS, MOST_STATES] = [6, 4];
const ROW_HEIGHT = 80;
const FONT = { size: 12, color: ON_PALE };

const TITLES = {
  forward: "The forward algorithm, step by step",
  viterbi: "The Viterbi algorithm, step by step",
  backward: "The backward algorithm, step by step",
};

export function trellisSteps<S extends string, X>(
  model: Hmm<S, X>,
  observations: ArrayLike<X | null>,
  algorithm: Algorithm,
  symbols: HmmSymbols,
  labels: Labels,
): Figure {
  const [{ length }, size] = [observations, model.states.length];
  checkSize("observations", length, MOST_POSITIONS);
  checkSize("states", size, MOST_STATES);
  const moments = momentsOf(model, observations, algorithm, symbols);
  const colours = placesInPalette(model.states);
  const ticktext = observationTexts(model, observations).map((parts) => parts.map(literal).join("<br>"));
  const empty = [joinedEdgesTrace(model, length), emptyNodes(length, size)];
  const draw = (moment: Moment): Figure =>
    chart(labels, {
      data: [...empty, pointers(moment.filled)],
      title: TITLES[algorithm],
      xaxis: { ...namedAxis(range(length)), ticktext, range: [-0.5, length - 0.5] },
      yaxis: { ...namedAxis(model.states), range: [size - 0.6, -0.6] },
      annotations: [
        ...moment.arrows.map(arrow),
        ...moment.filled.map((node) => box(node, moment, colours)),
        ...moment.arrows.filter(({ product }) => product).map(productLabel),
        aside(moment.lines),
      ],
      margin: { r: ASIDE_WIDTH },
      showlegend: false,
      hovermode: false,
      height: 110 + ROW_HEIGHT * Math.max(2.5, size),
    });
  // It opens where edges first meet, so that a still picture shows the idea.
  const stops = { label: "step", values: moments.map((_, k) => k + 1), start: size + 1 };
  return slider(stops, (step) => draw(moments[step - 1]));
}

function emptyNodes(length: number, size: number): Attributes {
  return {
    type: "scatter",
    mode: "markers",
    x: range(size).flatMap(() => range(length)),
    y: range(size).flatMap((j) => range(length).map(() => j)),
    marker: { size: 14, color: "#b0b0b0" },
  };
}

function pointers(filled: readonly Node[]): Attributes {
  const pointing = filled.filter(({ from }) => from !== undefined);
  return {
    type: "scatter",
    mode: "lines",
    x: pointing.flatMap(({ place: [t] }) => [t, t - 1, null]),
    y: pointing.flatMap(({ place: [, j], from }) => [j, from, null]),
    line: { color: GREY, width: 2.5 },
  };
}

/** A filled node is a flat box, which leaves room between the rows for the products. */
function box({ place: [x, y], text }: Node, { lit }: Moment, colours: readonly number[]): Attributes {
  const isLit = lit.some(([t, j]) => t === x && j === y);
  const border = isLit ? { bordercolor: HIGHLIGHT, borderwidth: 3 } : { bordercolor: colour(colours[y]) };
  const width = text.length < 4 && { width: 30 };
  return { x, y, text, ...width, showarrow: false, font: FONT, bgcolor: pale(colours[y]), ...border };
}

function arrow({ from: [ax, ay], to: [x, y], isBeaten }: Arrow): Attributes {
  const ends = { ax, ay, x, y, axref: "x", ayref: "y", standoff: ay === y ? 27 : 22 };
  return { ...ends, text: "", arrowcolor: HIGHLIGHT, arrowwidth: isBeaten ? 1 : 2.5, arrowhead: 2 };
}

/** A third of a row from the node that its edge leaves, where no box or other label can be. */
function productLabel({ from: [t, i], to: [next, j], product, isBeaten }: Arrow): Attributes {
  const along = i === j ? 0.3 : 0.36 / Math.abs(j - i);
  const [x, y] = [t + along * (next - t), i === j ? i - 0.29 : i + along * (j - i)].map((at) =>
    Number(at.toFixed(2)),
  );
  const font = { size: 12, color: isBeaten ? ON_PALE : "#ffffff" };
  return { x, y, text: product, showarrow: false, font, bgcolor: isBeaten ? "#e4e4e4" : "#b34f00" };
}
