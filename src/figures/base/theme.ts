// One look for every figure. The extension and the snapshots use this file too.

/** Okabe and Ito's colours, which colour-blind readers can tell apart, and which show on white and black. */
const PALETTE = ["#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#0072B2", "#D55E00", "#B8A800", "#8C8C8C"];

export function colour(place: number): string {
  return PALETTE[place % PALETTE.length];
}

export const DASHES = ["solid", "dash", "dot", "dashdot"];
const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "star", "x"];

/** Points differ in shape as well as colour. */
export function marker(place: number): { color: string; symbol: string } {
  return { color: colour(place), symbol: SYMBOLS[place % SYMBOLS.length] };
}

/** A palette colour, see-through enough for text to stay readable on it. */
export function tint(place: number, opacity: number): string {
  return `rgba(${channels(place).join(",")},${opacity.toFixed(2)})`;
}

/** A palette colour mixed with white. It hides what lies behind it, and its text is `ON_PALE` in both themes. */
export function pale(place: number): string {
  return `rgb(${channels(place)
    .map((level) => Math.round(0.3 * level + 0.7 * 255))
    .join(",")})`;
}

export const ON_PALE = "#222222";

function channels(place: number): number[] {
  return [1, 3, 5].map((at) => parseInt(colour(place).slice(at, at + 2), 16));
}

export const GREY = "rgba(140,140,140,0.9)";
export const FAINT = "rgba(140,140,140,0.3)";
export const HIGHLIGHT = "#D55E00";
export const HEIGHT = 400;

const FONTS =
  'system-ui, "Segoe UI", "Noto Sans", "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", sans-serif';

/** A plotly template. Only the text and the paper differ between light and dark. */
export function template(dark: boolean): { layout: Record<string, unknown> } {
  const [ink, paper] = dark ? ["#e6e6e6", "#111111"] : ["#222222", "#ffffff"];
  const axis = {
    gridcolor: "rgba(140,140,140,0.2)",
    zerolinecolor: FAINT,
    automargin: true,
    title: { standoff: 10 },
  };
  return {
    layout: {
      font: { family: FONTS, size: 13, color: ink },
      paper_bgcolor: paper,
      plot_bgcolor: paper,
      colorway: PALETTE,
      title: { x: 0.02, xanchor: "left", font: { size: 16 } },
      margin: { l: 60, r: 30, t: 60, b: 50 },
      xaxis: axis,
      yaxis: axis,
      hoverlabel: { namelength: -1 },
      sliderdefaults: { bgcolor: GREY, activebgcolor: HIGHLIGHT, bordercolor: FAINT, tickcolor: GREY },
    },
  };
}

/** How plotly.js behaves in every front end. A figure's own config is never used. */
export const CONFIG = { displaylogo: false, showSendToCloud: false };
