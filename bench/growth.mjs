// Time and peak memory, at one size and at ten times that.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fitCrf, fitHmm, readCsv } from "../dist/src/index.js";
import { alone, peakBytes } from "./alone.mjs";
import { CHUNK_TEMPLATES, chunking, corporaFolder } from "./corpora.mjs";
import { randomHmm, sequencesOf } from "./hmms.mjs";
import { duration, megabytes, printTable, timed, times } from "./report.mjs";

const FIVE = { maxIterations: 5, tolerance: 0 };

/** Each prepares its input, which is not timed, and returns the work. */
const WORKS = {
  "A CSV of 100,000 rows, to sequences": (folder) => () =>
    readCsv(join(folder, "rows.csv")).sequences({ id: "site", time: "day", numbers: "flow" }),
  "Reading the chunking corpus": (folder) => () => chunking(folder, "train"),
  "Its features, and 5 CRF iterations": (folder) => {
    const data = chunking(folder, "train");
    return () => fitCrf(data, { templates: CHUNK_TEMPLATES, l2: 1, ...FIVE });
  },
  "5 EM iterations, 16 states, 200,000 long": (_, scale) => {
    const start = randomHmm("gaussian", 16);
    const [observations] = sequencesOf(start, 1, 200_000 * scale);
    return () => fitHmm([{ observations }], { start, ...FIVE });
  },
};

export async function measure(name, folder, scale) {
  const { seconds } = await timed(WORKS[name](folder, scale));
  return { seconds, bytes: peakBytes() };
}

export function writeInputs(folder, corpora, scale) {
  mkdirSync(join(folder, "conll2000"), { recursive: true });
  const line = (_, n) =>
    `site ${Math.floor(n / 1000)},${n % 1000},${(Math.sin(n) * 100).toFixed(2)},${n % 7 ? "dry" : "wet"}`;
  const lines = Array.from({ length: 100_000 * scale }, line);
  writeFileSync(join(folder, "rows.csv"), `site,day,flow,weather\n${lines.join("\n")}\n`);
  // Each copy gets its own words, so that the number of features grows too.
  const text = readFileSync(join(corpora, "conll2000/train.txt"), "utf8").trim();
  const copies = Array.from({ length: scale }, (_, k) => text.replace(/^\S+/gm, `$&${k}`));
  writeFileSync(join(folder, "conll2000/train.txt"), copies.join("\n\n"));
  return folder;
}

export default function growth(scratch) {
  const corpora = corporaFolder(scratch);
  const inputs = [1, 10].map((scale) => [
    alone(import.meta.url, "writeInputs", join(scratch, `times-${scale}`), corpora, scale),
    scale,
  ]);
  const rows = Object.keys(WORKS).map((work) => {
    const [small, large] = inputs.map((input) => alone(import.meta.url, "measure", work, ...input));
    const [once, tenfold] = [small, large].map(
      ({ seconds, bytes }) => `${duration(seconds)}, ${megabytes(bytes)}`,
    );
    return {
      work,
      once,
      tenfold,
      time: times(large.seconds / small.seconds),
      memory: times(large.bytes / small.bytes),
    };
  });
  printTable("Ten times the data", rows);
}
