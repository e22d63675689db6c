// The outside corpora, with the features that the published figures use. They are in TRELLIUM_CORPORA.
import { join } from "node:path";
import { readConll, readConllu } from "../dist/src/index.js";

const runsOf = (field, length, starts) =>
  starts.map((start) => Array.from({ length }, (_, k) => ({ field, at: start + k })));

/** Words at −2 to 2 and two word pairs; part-of-speech 1-, 2- and 3-grams; the first and the last token. */
export const CHUNK_TEMPLATES = [
  ...runsOf("form", 1, [-2, -1, 0, 1, 2]),
  ...runsOf("form", 2, [-1, 0]),
  ...runsOf("pos", 1, [-2, -1, 0, 1, 2]),
  ...runsOf("pos", 2, [-2, -1, 0, 1]),
  ...runsOf("pos", 3, [-2, -1, 0]),
  "first",
  "last",
];

const labelled = (sentences, field) =>
  sentences.map((tokens) => ({ observations: tokens, states: tokens.map((token) => token[field]) }));

/** `part` is "train" or "test". */
export function chunking(folder, part) {
  return labelled(
    readConll(join(folder, "conll2000", `${part}.txt`), { columns: ["form", "pos", "chunk"] }),
    "chunk",
  );
}

/** `part` is "dev" or "test". */
export function korean(folder, part) {
  return labelled(readConllu(join(folder, "ud-korean-gsd", `${part}.conllu`)), "upos");
}
