import { expect, test } from "vitest";
import { randomHmm, sequencesOf, specOf } from "../../bench/hmms.mjs";
import { askPeer, hasPeer } from "../../bench/python.mjs";
import { fitHmm } from "../../dist/src/index.js";
import { expectClose, total } from "../support/numbers";

test.for(["categorical", "gaussian", "poisson", "diagonal", "full"])(
  "%s inference and one update agree with hmmlearn to 1e-9",
  async (kind, context) => {
    context.skip(!hasPeer("hmmlearn"), "hmmlearn is not installed");
    const model = randomHmm(kind, 5);
    const sequences = sequencesOf(model, 3, 400);
    const peer = askPeer("hmm_answers.py", { model: specOf(model), sequences });
    const posteriors = sequences.map((observations) => model.posterior(observations));
    const score = total(sequences.map((observations) => model.logLikelihood(observations)));
    expectClose(
      [score, score + total(posteriors.map((each) => each.best().logProbability))],
      [peer.score, peer.joint],
      1e-9,
    );
    expect(sequences.flatMap((observations) => model.decode(observations)).map(Number)).toEqual(peer.path);
    expectClose(
      posteriors.flatMap((each) => [...each.marginalArray()]),
      peer.marginals,
      1e-9,
    );
    const fit = await fitHmm(
      sequences.map((observations) => ({ observations })),
      { start: model, maxIterations: 1 },
    );
    expectClose(fit.logLikelihood, peer.updated, 1e-9);
  },
);
