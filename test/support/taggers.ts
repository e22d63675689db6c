import { hmmOf } from "./models";

/** Words r-i-b and r-o-b, each with its own first two states, spelt with the noise of Lafferty's experiment. */
export function ribsAndRobs(count, seed) {
  const emits = (letter) => [0, 1, 2, 3].map((k) => (k === letter ? 29 / 32 : 1 / 32));
  const goes = (to) => [0, 1, 2, 3, 4].map((k) => Number(k === to));
  const source = hmmOf([0.5, 0, 0.5, 0, 0], [1, 4, 3, 4, 4].map(goes), [0, 1, 0, 2, 3].map(emits));
  return Array.from({ length: count }, (_, k) => source.simulate({ length: 3, seed: seed + k }));
}

export const SENTENCES = [
  "The/D owl/N hoots/V",
  "A/D fox/N runs/V home/N",
  "Owls/N hoot/V",
  "the/D old/A fox/N naps/V",
].map((text) => {
  const pairs = text.split(" ").map((pair) => pair.split("/"));
  return { observations: pairs.map(([word]) => word), states: pairs.map(([, tag]) => tag) };
});
