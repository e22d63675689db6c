import { gaussian } from "./gaussian";
import { weightedMoments } from "../moments";
import { POSITIVE, REAL } from "../../fitting/parameters";
import type { Scalar } from "./scalar";
import { POSITIVE_REALS } from "../support";

const ofLog = (p: { meanLog: number; sdLog: number }): { mean: number; sd: number } => ({
  mean: p.meanLog,
  sd: p.sdLog,
});

/** A positive number whose logarithm is normal. Its density is N(log x) / x. */
export const logNormal: Scalar<"meanLog" | "sdLog"> = {
  parameters: { meanLog: REAL, sdLog: POSITIVE },
  support: POSITIVE_REALS,
  spread: { parameter: "sdLog", on: Math.log },
  logDensity(p) {
    const normal = gaussian.logDensity(ofLog(p));
    return (x) => normal(Math.log(x)) - Math.log(x);
  },
  score(p) {
    const normal = gaussian.score(ofLog(p));
    return (x) => normal(Math.log(x));
  },
  cumulative: (p, x, upper) => gaussian.cumulative(ofLog(p), Math.log(Math.max(x, 0)), upper),
  sample: (p, random) => Math.exp(gaussian.sample(ofLog(p), random)),
  moments({ meanLog, sdLog }) {
    const mean = Math.exp(meanLog + sdLog ** 2 / 2);
    return { mean, sd: mean * Math.sqrt(Math.expm1(sdLog ** 2)) };
  },
  fit(sample) {
    const { mean, sd } = weightedMoments(sample, Math.log);
    return { meanLog: mean, sdLog: sd };
  },
};
