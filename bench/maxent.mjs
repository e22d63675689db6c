// Sparse MaxEnt on Korean part-of-speech tags, beside scikit-learn's two fastest solvers.
import { featuresOf, fitMaxEnt, wordTemplates } from "../dist/src/index.js";
import { corporaFolder, korean } from "./corpora.mjs";
import { askPeer, findPeer } from "./python.mjs";
import { checkSame, duration, printTable, times, typical } from "./report.mjs";

const l2 = 0.1;

export default async function maxent(scratch) {
  const examples = korean(corporaFolder(scratch), "dev").flatMap(({ observations, states }) =>
    featuresOf(observations, wordTemplates).map((features, t) => ({ features, label: states[t] })),
  );
  const peers = findPeer("sklearn") ? askPeer("maxent_times.py", { examples, l2 }) : [{ solver: "–" }];
  const { history } = await fitMaxEnt(examples, { l2, tolerance: 1e-10 });
  const rows = [];
  for (const peer of peers) {
    const { iteration } = history.find(({ loss }) => loss <= peer.loss) ?? history.at(-1);
    const { seconds, answer } = await typical(() =>
      fitMaxEnt(examples, { l2, tolerance: 0, maxIterations: iteration }),
    );
    checkSame("loss", answer.loss, peer.loss, 1e-4);
    rows.push({
      solver: peer.solver,
      loss: answer.loss.toFixed(3),
      Trellium: duration(seconds),
      "scikit-learn": duration(peer.seconds),
      "times as fast": times(peer.seconds / seconds),
    });
  }
  printTable("Training MaxEnt to the peer's loss", rows);
}
