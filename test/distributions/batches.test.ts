import { test } from "vitest";
import { categorical, gaussian, hmm, multivariateGaussian } from "../../src";
import { generalBatch } from "../../src/models/hmm/emissions/batch";
import { batchFor } from "../../src/models/hmm/emissions/tuned";
import { partsOf } from "../../src/models/hmm/hmm";
import { scratch } from "../../src/simd/workspace";
import { M } from "../support/models";
import { expectClose } from "../support/numbers";

const full = [
  [2, 1, 0.3],
  [1, 2, -0.5],
  [0.3, -0.5, 1],
];
const EMISSIONS = {
  categorical: categorical({
    symbols: ["a", "b", "c"],
    table: { 0: { a: 0.6, b: 0.3, c: 0.1 }, 1: { a: 0.1, b: 0.2, c: 0.7 } },
  }),
  gaussian: gaussian({ 0: { mean: 0, sd: 1 }, 1: { mean: 2, sd: 3 } }),
  vectors: multivariateGaussian({
    0: { mean: [0, 0, 1], covariance: [1, 2, 3] },
    1: { mean: [1, 2, 0], covariance: full },
  }),
};

test.each(Object.entries(EMISSIONS))(
  "the tuned batch of %s gives what the general one does",
  (_, emissions) => {
    const model = hmm({ chain: M.chain, emissions });
    const { family, parameters } = partsOf(model).emissions;
    const observations = model.simulate({ length: 40, seed: 1 }).observations.with(7, null);
    const [tuned, general] = [batchFor(family), generalBatch(family)].map((batch) =>
      scratch().borrow(() => {
        const [encoded, table] = [batch.encode(observations, 0, 40), scratch().floats(80).fill(0)];
        batch.logDensities(parameters)(encoded, table, 5, 30);
        const logs = [...table.subarray(0, 50)];
        const statistics = batch.statistics(parameters);
        table.forEach((_, k) => (table[k] = (k % 7) / 7));
        statistics.add(encoded, table);
        return [logs, statistics.fit(0.5).map(family.describe)];
      }),
    );
    expectClose(tuned, general, 1e-11, 1);
  },
);

test("a vector's score is the derivative of its log density", () => {
  const { family, parameters } = partsOf(hmm({ chain: M.chain, emissions: EMISSIONS.vectors })).emissions;
  const x = [0.3, -1, 2];
  for (const p of parameters) {
    const blocks = family.parameters(p);
    const logAt = (b, k, shift) =>
      family.logDensity(
        family.withValues(
          blocks.map(({ values, domain }, c) =>
            b === c ? values.with(k, domain.inverse(domain.link(values[k]) + shift)) : values,
          ),
        ),
      )(x);
    const slopes = blocks.flatMap(({ values }, b) =>
      values.map((_, k) => (logAt(b, k, 1e-5) - logAt(b, k, -1e-5)) / 2e-5),
    );
    expectClose(family.score(p)(x), slopes, 1e-6, 1);
  }
});
