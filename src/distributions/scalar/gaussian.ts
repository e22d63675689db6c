import { drawNormal } from "../../numerics/random";
import { normalTail } from "../../numerics/special";
import { weightedMoments } from "../moments";
import { POSITIVE, REAL } from "../../fitting/parameters";
import type { Scalar } from "./scalar";
import { REALS } from "../support";

/** The normal distribution. With z = (x − mean) / sd, its density is exp(−z²/2) / (sd √(2π)). */
export const gaussian: Scalar<"mean" | "sd"> = {
  parameters: { mean: REAL, sd: POSITIVE },
  support: REALS,
  spread: { parameter: "sd" },
  logDensity({ mean, sd }) {
    const peak = -Math.log(sd * Math.sqrt(2 * Math.PI));
    return (x) => peak - ((x - mean) / sd) ** 2 / 2;
  },
  score:
    ({ mean, sd }) =>
    (x) => {
      const z = (x - mean) / sd;
      return [z / sd, z * z - 1];
    },
  cumulative: ({ mean, sd }, x, upper) => normalTail((x - mean) / sd, upper),
  sample: ({ mean, sd }, random) => mean + sd * drawNormal(random),
  moments: (p) => p,
  fit: (sample) => weightedMoments(sample),
};
