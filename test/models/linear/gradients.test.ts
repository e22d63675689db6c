import { test } from "vitest";
import { NamedFeatures } from "../../../src/models/linear/features/dictionary";
import { columnMoments } from "../../../src/models/linear/columns";
import { readExamples, readLabelled } from "../../../src/models/linear/dataset";
import { linearObjective } from "../../../src/models/linear/tuned/objective";
import { Workspace } from "../../../src/simd/workspace";
import { backpropagate, flatten, buildLayers } from "../../../src/models/mlp/network";
import { range } from "../../../src/numerics/arrays";
import { seededRandom } from "../../../src/numerics/random";
import { expectClose } from "../../support/numbers";

const STEP = 1e-5;

async function finiteDifferences(x, loss) {
  const slopes = [];
  for (const k of range(x.length)) {
    const at = x[k];
    x[k] = at + STEP;
    const above = await loss();
    x[k] = at - STEP;
    slopes.push((above - (await loss())) / (2 * STEP));
    x[k] = at;
  }
  return slopes;
}

function randomSequences(size, missing) {
  const random = seededRandom(size);
  const pick = (count) => String(Math.floor(random() * count));
  return [9, 1, 0, 30].map((length) => ({
    observations: range(length).map(() => ({
      word: pick(25),
      tag: pick(4),
      size: 5 + random(),
      flag: random() < 0.5,
    })),
    states: range(length).map(() => (random() < missing ? null : pick(size))),
  }));
}

test.each([
  ["logistic", 2, "all", undefined, 0],
  ["maxEnt", 3, "all", undefined, 0],
  ["maxEnt", 11, "seen", undefined, 0],
  ["memm", 4, "seen", "all", 0],
  ["memm", 11, "seen", "seen", 0],
  ["crf", 3, "all", "all", 0],
  ["crf", 11, "seen", "seen", 0],
  ["crf", 9, "seen", "all", 0.4],
])(
  "the gradient of %s (%i states, %s pairs, %s transitions, %d missing) is its finite difference",
  async (kind, size, pairs, transitions, missing) => {
    const sequences = randomSequences(size, missing);
    const examples = sequences.flatMap(({ observations, states }) =>
      observations.map((features, t) => ({ features, label: states[t] })),
    );
    const data = transitions
      ? readLabelled(sequences, new NamedFeatures(), [], true)
      : readExamples(examples, "string");
    const means = kind === "crf" ? new Float64Array() : columnMoments(data.rows).means;
    const { x, gradient, evaluate } = linearObjective(
      new Workspace(),
      data,
      { kind, pairs, transitions },
      means,
      {
        l1: 0,
        l2: 0.3,
      },
    );
    const random = seededRandom(1);
    x.set(x.map(() => random() - 0.5));
    await evaluate();
    expectClose([...gradient], await finiteDifferences(x, evaluate), 1e-7, 1);
  },
);

test.each([
  ["sigmoid", [1]],
  ["softmax", [0, 1, 0]],
  ["linear", [0.7]],
])("backpropagation through a %s head is its finite difference", async (head, target) => {
  const sizes = [2, 3, 4, target.length];
  const random = seededRandom(2);
  const x = flatten(buildLayers(sizes, () => random() - 0.5));
  const lossInto = (gradients) => {
    const left = [...x];
    return backpropagate(
      buildLayers(sizes, () => left.shift()),
      head,
      [0.3, -1.2],
      target,
      gradients,
    );
  };
  const gradients = buildLayers(sizes, () => 0);
  lossInto(gradients);
  expectClose(
    flatten(gradients),
    await finiteDifferences(x, () => lossInto(buildLayers(sizes, () => 0))),
    1e-8,
    1,
  );
});
