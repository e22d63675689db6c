// Training a chunker and tagging with it, beside python-crfsuite.
import { join } from "node:path";
import { accuracy, fitCrf, loadModel, saveModel } from "../dist/src/index.js";
import { alone, peakBytes } from "./alone.mjs";
import { CHUNK_RUNS, CHUNK_TEMPLATES, chunking, corporaFolder } from "./corpora.mjs";
import { askPeer, findPeer } from "./python.mjs";
import { checkSame, duration, megabytes, printTable, timed, times, typical } from "./report.mjs";

/** The templates' features as a user would write them out, and as peers/crf_times.py does. */
function ownFeatures(tokens) {
  const rows = tokens.map(() => []);
  for (const [field, length, starts] of CHUNK_RUNS) {
    const column = tokens.map((token) => token[field]);
    const grams = column.slice(length - 1).map((_, t) => column.slice(t, t + length).join(" "));
    for (const start of starts) {
      const name = `${field},${length},${start}=`;
      grams.forEach((gram, t) => rows[t - start]?.push(name + gram));
    }
  }
  rows[0].push("first");
  rows.at(-1).push("last");
  return rows;
}

function* withOwnFeatures(data) {
  for (const { observations, states } of data) yield { observations: ownFeatures(observations), states };
}

export async function train(folder, source, options, path) {
  const data = chunking(folder, "train");
  const { seconds, answer: fit } = await timed(() =>
    source === "templates"
      ? fitCrf(data, { templates: CHUNK_TEMPLATES, l2: 1, ...options })
      : fitCrf(withOwnFeatures(data), { l2: 1, ...options }),
  );
  const { loss, history, model } = fit;
  const result = { seconds, bytes: peakBytes(), loss, history, weights: model.weightCount };
  if (path) saveModel(model, path);
  return result;
}

export function tag(folder, path) {
  const [model, held] = [loadModel(path), chunking(folder, "test")];
  return typical(() => held.map(({ observations }) => model.decode(observations)));
}

function askCrfsuite(folder, scratch, part) {
  const runs = CHUNK_RUNS.map(([field, ...rest]) => [["form", "pos"].indexOf(field), ...rest]);
  return askPeer("crf_times.py", { folder, part, runs, path: join(scratch, "chunker.crfsuite") });
}

function compareTraining(folder, path, training) {
  const peer = training && { ...training, ...training.answer };
  const row = (run, { seconds, bytes, loss, history, iterations = history.length }) => ({
    run,
    iterations,
    loss: loss.toFixed(3),
    time: duration(seconds),
    "times as fast": times(peer?.seconds / seconds),
    "peak memory": megabytes(bytes),
    "against the peer's": times(bytes / peer?.bytes),
  });
  const rows = peer ? [row("python-crfsuite", peer)] : [];
  for (const source of ["templates", "own features"]) {
    // A run with the default settings shows at which iteration the peer's loss is reached.
    const whole = alone(import.meta.url, "train", folder, source, {}, source === "templates" && path);
    checkSame("weights", whole.weights, peer?.weights, 0);
    checkSame("loss", whole.loss, peer?.loss, 1e-4);
    const reached = whole.history.find(({ loss }) => loss <= peer?.loss) ?? whole.history.at(-1);
    for (const threads of [1, 2]) {
      const run = alone(import.meta.url, "train", folder, source, {
        threads,
        maxIterations: reached.iteration,
      });
      rows.push(row(`${source}, threads: ${threads}`, run));
    }
    rows.push(row(`${source}, default settings`, whole));
  }
  printTable("Training a CRF to the peer's loss", rows);
}

/** Tagging is over in a moment, so the two sides take five turns, and the turn with the median ratio counts. */
function compareTagging(folder, path, askTagger) {
  const turns = Array.from({ length: 5 }, () => [alone(import.meta.url, "tag", folder, path), askTagger?.()]);
  const ratio = ([ours, theirs]) => (theirs?.seconds ?? 1) / ours.seconds;
  const [tagged, tagging] = turns.sort((a, b) => ratio(a) - ratio(b))[2];
  checkSame(
    "the share of tags that agree",
    accuracy(tagged.answer, tagging?.answer ?? tagged.answer),
    1,
    1e-3,
  );
  printTable("Tagging from raw tokens", [
    {
      tokens: tagged.answer.flat().length.toLocaleString("en"),
      Trellium: duration(tagged.seconds),
      "python-crfsuite": duration(tagging?.seconds),
      "times as fast": times(tagging?.seconds / tagged.seconds),
    },
  ]);
}

export default function crf(scratch) {
  const [folder, path] = [corporaFolder(scratch), join(scratch, "chunker.json")];
  const ask = findPeer("pycrfsuite") ? (part) => askCrfsuite(folder, scratch, part) : undefined;
  compareTraining(folder, path, ask?.("train"));
  compareTagging(folder, path, ask && (() => ask("test")));
}
