import { categorical, hmm, markovChain } from "../../src";

export const weather = markovChain({
  states: ["sun", "cloud", "rain"],
  initial: { sun: 0.4, cloud: 0.4, rain: 0.2 },
  transitions: {
    sun: { sun: 0.7, cloud: 0.2, rain: 0.1 },
    cloud: { sun: 0.2, cloud: 0.4, rain: 0.4 },
    rain: { sun: 0.3, cloud: 0.4, rain: 0.3 },
  },
});

export const office = hmm({
  chain: weather,
  emissions: categorical({
    symbols: ["sunglasses", "coat", "umbrella"],
    table: {
      sun: { sunglasses: 0.7, coat: 0.25, umbrella: 0.05 },
      cloud: { sunglasses: 0.2, coat: 0.55, umbrella: 0.25 },
      rain: { sunglasses: 0.05, coat: 0.25, umbrella: 0.7 },
    },
  }),
});

export const carried = ["sunglasses", "umbrella", "sunglasses"];

const numbered = (values) => Object.fromEntries(values.map((value, k) => [k, value]));

/** A chain whose states are "0", "1", … */
export function chainOf(matrix, initial = matrix.map((_, k) => (k === 0 ? 1 : 0))) {
  const states = matrix.map((_, k) => String(k));
  return markovChain({ states, initial: numbered(initial), transitions: numbered(matrix.map(numbered)) });
}

/** An HMM whose states and symbols are "0", "1", … */
export function hmmOf(initial, matrix, rows) {
  const symbols = rows[0].map((_, k) => String(k));
  const emissions = categorical({ symbols, table: numbered(rows.map(numbered)) });
  return hmm({ chain: chainOf(matrix, initial), emissions });
}

/** "0 null 1" → ["0", null, "1"] */
export const words = (text) => text.split(" ").map((word) => (word === "null" ? null : word));

/** Names that mean something to JavaScript. */
export const AWKWARD = ["constructor", "__proto__", "toString", "10", "2"];
/** Names that mean something to HTML, TeX, Markdown or plotly.js. */
export const HOSTILE = ["<img src=x onerror=alert(1)>", "$x_1$", "a|b", "%{y}", "\\frac{*a*}", "맑음 &amp;"];

export function uniformChain(states) {
  const row = Object.fromEntries(states.map((state) => [state, 1 / states.length]));
  const transitions = Object.fromEntries(states.map((state) => [state, row]));
  return markovChain({ states, initial: row, transitions });
}

/** The model of the hard cases. */
export const M = hmmOf(
  [0.6, 0.4],
  [
    [0.8, 0.2],
    [0.3, 0.7],
  ],
  [
    [0.9, 0.1],
    [0.25, 0.75],
  ],
);
