import { expect, test } from "vitest";
import { gaussian, hmm, multivariateGaussian, poisson } from "../../../src";
import { carried, chainOf, hmmOf, M, office, words } from "../../support/models";
import { expectClose, total } from "../../support/numbers";

test("hidden weather has its exact values", () => {
  const likelihood = 98887 / 4000000;
  const posterior = office.posterior(carried);
  expectClose(office.logLikelihood(carried), Math.log(likelihood));
  expect(posterior.top(3).map(({ states }) => states.join(" "))).toEqual([
    "sun sun sun",
    "cloud rain sun",
    "sun rain sun",
  ]);
  expectClose(
    posterior.top(3).map(({ logProbability }) => Math.exp(logProbability) * likelihood),
    [0.004802, 0.004704, 0.004116],
  );
  expectClose(posterior.marginals()[1], [0.232639, 0.223285, 0.544076], 5e-7, 1);
});

test("samples come with their posterior probabilities", () => {
  const posterior = office.posterior(carried);
  const paths = Array.from({ length: 5000 }, (_, seed) => posterior.sample({ seed }).states.join(" "));
  expectClose(
    paths.filter((path) => path === "cloud rain sun").length / 5000,
    0.004704 / (98887 / 4000000),
    0.1,
  );
});

test("an unknown symbol is named, and null is missing", () => {
  expect(() => M.logLikelihood(words("0 2 1"))).toThrow('observation 1 is "2"; this model knows 0, 1');
  expectClose(Math.exp(M.logLikelihood(words("0 null 1"))), 0.20505);
  expect(M.decode(words("0 null 1"))).toEqual(words("0 0 1"));
  expect([M.decode([]), M.logLikelihood([]), M.posterior([]).marginals()]).toEqual([[], 0, []]);
});

test("zeros in a left-to-right model stay exact", () => {
  const model = hmmOf(
    [1, 0, 0],
    [
      [0.5, 0.5, 0],
      [0, 0.5, 0.5],
      [0, 0, 1],
    ],
    [
      [0.9, 0.1],
      [0.5, 0.5],
      [0.1, 0.9],
    ],
  );
  expectClose(Math.exp(model.logLikelihood(words("0 1 1"))), 0.171);
  expectClose(model.posterior(words("0 1 1")).marginals(), [
    [1, 0, 0],
    [3 / 38, 35 / 38, 0],
    [1 / 76, 30 / 76, 45 / 76],
  ]);
});

test("ties go to the state listed first", () => {
  const even = [
    [0.5, 0.5],
    [0.5, 0.5],
  ];
  expect(hmmOf([0.5, 0.5], even, even).decode(words("0 1 1"))).toEqual(words("0 0 0"));
});

const alone = (emissions) => hmm({ chain: chainOf([[1]]), emissions });

test.each([
  ["gaussian", gaussian({ 0: { mean: 1, sd: 2 } }), 4, -Math.log(2 * Math.sqrt(2 * Math.PI)) - 9 / 8, 1, 2],
  ["poisson", poisson({ 0: { rate: 2.5 } }), 3, Math.log(2.5 ** 3 / 6) - 2.5, 2.5, Math.sqrt(2.5)],
  [
    "diagonal",
    multivariateGaussian({ 0: { mean: [0, 1], covariance: [1, 4] } }),
    [1, 3],
    -Math.log(4 * Math.PI) - 1,
    [0, 1],
    [1, 2],
  ],
  [
    "full",
    multivariateGaussian({
      0: {
        mean: [0, 1],
        covariance: [
          [2, 1],
          [1, 2],
        ],
      },
    }),
    [1, 0],
    -Math.log(2 * Math.PI * Math.sqrt(3)) - 1,
    [0, 1],
    [Math.SQRT2, Math.SQRT2],
  ],
])(
  "%s emissions have their textbook density, and simulate their mean and spread",
  (_, emissions, x, log, mean, sd) => {
    const model = alone(emissions);
    expectClose([emissions.logLikelihood("0", x), model.logLikelihood([x, null])], [log, log]);
    const [forecast] = model.forecast([], { steps: 1 });
    expectClose([forecast.mean, forecast.sd], [mean, sd]);
    const last = model
      .simulate({ length: 20_000, seed: 1 })
      .observations.map((value) => [value].flat().at(-1));
    const average = total(last) / last.length;
    const spread = Math.sqrt(total(last.map((value) => (value - average) ** 2)) / last.length);
    expectClose([average, spread], [[mean].flat().at(-1), [sd].flat().at(-1)], 0.04);
  },
);

test("states whose likelihoods are a million logs apart give no NaN", () => {
  const model = hmm({
    chain: chainOf(
      [
        [1, 0],
        [0, 1],
      ],
      [0.5, 0.5],
    ),
    emissions: gaussian({ 0: { mean: 0, sd: 1 }, 1: { mean: 2000, sd: 1 } }),
  });
  expectClose(model.logLikelihood([0, 2000]), -2e6 - Math.log(2 * Math.PI));
  expectClose(
    model.posterior([0, 2000]).marginals(),
    [
      [0.5, 0.5],
      [0.5, 0.5],
    ],
    1e-9,
  );
});

test("renaming keeps the numbers", () => {
  const renamed = M.rename({ 0: "low", 1: "high" });
  expect(renamed.decode(words("0 null 1"))).toEqual(words("low low high"));
  expect(renamed.emissions.parameters.high).toEqual({ 0: 0.25, 1: 0.75 });
});

test.each([
  [() => gaussian({ a: { mean: 0, sd: 0 } }), "a.sd is 0"],
  [
    () =>
      multivariateGaussian({
        a: {
          mean: [0, 0],
          covariance: [
            [1, 2],
            [2, 1],
          ],
        },
      }),
    "not positive definite",
  ],
  [
    () =>
      multivariateGaussian({
        a: {
          mean: [0, 0],
          covariance: [
            [1, 0.5],
            [0, 1],
          ],
        },
      }),
    "not symmetric",
  ],
  [() => alone(gaussian({ 0: { mean: 0, sd: 1 } })).decode([1, NaN]), "observation 1 is NaN"],
  [() => alone(poisson({ 0: { rate: 1 } })).decode([1.5]), "observation 0 is 1.5"],
  [() => alone(poisson({ 1: { rate: 1 } })), '"1"'],
  [
    () => alone({ parameters: { 0: {} }, logLikelihood: () => NaN }).decode([7]),
    "observation 0: the emissions give 7 a log-likelihood of NaN",
  ],
  [() => M.decode(["0"], { known: ["2"] }), 'known state 0 is "2"'],
  [() => M.rename({ 0: "1" }), '"1" twice'],
  [() => M.posterior(Array(50).fill("0")).top(1e6), "at most 10,000"],
])("bad input is named: %s", (call, message) => expect(call).toThrow(message));
