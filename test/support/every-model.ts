import { fitCrf, fitHmm, fitLogistic, fitMaxEnt, fitMemm, fitMlp, wordTemplates } from "../../src";
import { AWKWARD, hmmOf, uniformChain } from "./models";
import { SENTENCES } from "./taggers";

const VALUES = [1, 0, 2, 9, 7, 8, 1, 3, 12, 9];
const VECTORS = VALUES.map((x, t) => [x, x + Math.sin(t)]);
const examples = (label) =>
  VALUES.map((x, t) => ({ features: { x, kind: AWKWARD[t % 5] }, label: label(x + t) }));
const hmmFor = (observations, options) => fitHmm([{ observations }], { states: 2, restarts: 1, ...options });
const likelihoodOf = (observations) => (model) => [
  model.logLikelihood(observations),
  ...model.posterior(observations).marginalArray(),
];
const marginalsOf = (observations) => (model) => [...model.posterior(observations).marginalArray()];
const FEATURES = { x: 4, kind: "__proto__" };
const WORDS = ["the", "yak", "runs"];

/** For each kind of model, a way to make one and some numbers to ask of it. */
export const EVERY_MODEL = {
  markovChain: [
    () => ({ model: uniformChain(AWKWARD) }),
    (model) => model.states.map((state) => model.after(2)[state]),
  ],
  categorical: [
    () => ({
      model: hmmOf(
        [1, 0],
        [
          [0.5, 0.5],
          [0, 1],
        ],
        [
          [0.9, 0.1],
          [0, 1],
        ],
      ),
    }),
    likelihoodOf(["0", "1", "0", "1"]),
  ],
  gaussian: [() => hmmFor(VALUES, { emissions: "gaussian" }), likelihoodOf([1, 5])],
  poisson: [() => hmmFor(VALUES, { emissions: "poisson" }), likelihoodOf([1, 5])],
  full: [
    () => hmmFor(VECTORS, { emissions: "multivariateGaussian" }),
    likelihoodOf([
      [1, 2],
      [5, 5],
    ]),
  ],
  diagonal: [
    () => hmmFor(VECTORS, { emissions: "multivariateGaussian", covariance: "diagonal" }),
    likelihoodOf([
      [1, 2],
      [5, 5],
    ]),
  ],
  words: [() => fitHmm(SENTENCES, { emissions: "words" }), likelihoodOf(WORDS)],
  logistic: [
    () =>
      fitLogistic(
        examples((x) => x > 8),
        { l2: 1 },
      ),
    (model) => [model.probability(FEATURES)],
  ],
  maxEnt: [
    () =>
      fitMaxEnt(
        examples((x) => AWKWARD[x % 5]),
        { l2: 1 },
      ),
    (model) => model.labels.map((label) => model.probabilities(FEATURES)[label]),
  ],
  mlp: [
    () =>
      fitMlp(
        examples((x) => AWKWARD[x % 3]),
        { head: "softmax", hidden: [2], l2: 0.1 },
      ),
    (model) => model.scores(FEATURES),
  ],
  memm: [
    () => fitMemm(SENTENCES, { templates: wordTemplates, successors: "seen", l2: 1 }),
    marginalsOf(WORDS),
  ],
  crf: [
    () =>
      fitCrf(SENTENCES, {
        templates: ["bias", [{ at: -1, suffix: 1 }, { shape: true }], { suffix: 1 }],
        l2: 1,
      }),
    marginalsOf(WORDS),
  ],
  "crf-features": [
    () =>
      fitCrf(
        [
          {
            observations: examples(String).map(({ features }) => features),
            states: [...AWKWARD, ...AWKWARD],
          },
        ],
        { l2: 1 },
      ),
    marginalsOf([FEATURES, ["x"]]),
  ],
};

export const VERSION_1 = `${__dirname}/../fixtures/models-v1`;
