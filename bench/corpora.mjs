// The outside corpora, with the features that the published figures use. They are in TRELLIUM_CORPORA.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { readConll, readConllu, writeConll, writeConllu } from "../dist/src/index.js";
import { randomHmm } from "./hmms.mjs";

/** Words at −2 to 2 and two word pairs; part-of-speech 1-, 2- and 3-grams. Each is [field, length, starts]. */
export const CHUNK_RUNS = [
  ["form", 1, [-2, -1, 0, 1, 2]],
  ["form", 2, [-1, 0]],
  ["pos", 1, [-2, -1, 0, 1, 2]],
  ["pos", 2, [-2, -1, 0, 1]],
  ["pos", 3, [-2, -1, 0]],
];

export const CHUNK_TEMPLATES = [
  ...CHUNK_RUNS.flatMap(([field, length, starts]) =>
    starts.map((start) => Array.from({ length }, (_, k) => ({ field, at: start + k }))),
  ),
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

/** The folder of the corpora or, without them, of generated ones with the same files. */
export function corporaFolder(scratch) {
  if (process.env.TRELLIUM_CORPORA) return process.env.TRELLIUM_CORPORA;
  console.log("\nTRELLIUM_CORPORA is not set, so generated text stands in for the corpora.");
  for (const name of ["conll2000", "ud-korean-gsd"]) mkdirSync(join(scratch, name), { recursive: true });
  const columns = ["form", "pos", "chunk"];
  writeConll(generated(2000, 0), join(scratch, "conll2000/train.txt"), { columns });
  writeConll(generated(500, 2000), join(scratch, "conll2000/test.txt"), { columns });
  writeConllu(generated(500, 0), join(scratch, "ud-korean-gsd/dev.conllu"));
  return scratch;
}

/** Sentences of 24 tokens. The label is an HMM's state, and the word and its tag are noisy signs of it. */
function generated(count, firstSeed) {
  const model = randomHmm("poisson", 22);
  return Array.from({ length: count }, (_, n) => {
    const { states, observations } = model.simulate({ length: 24, seed: firstSeed + n });
    return observations.map((x, t) => ({
      form: `w${x * (1 + Number(states[t]))}`,
      pos: `P${x}`,
      chunk: states[t],
      upos: states[t],
    }));
  });
}
