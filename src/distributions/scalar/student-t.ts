import { drawGamma, drawNormal } from "../../numerics/random";
import { betaTail, logRising, logRisingSlope, normalTail } from "../../numerics/special";
import { improve } from "../likelihood";
import { weightedMoments } from "../moments";
import { POSITIVE, REAL } from "../../fitting/parameters";
import type { Scalar } from "./scalar";
import { REALS } from "../support";

/**
 * A bell with heavy tails. With z = (x − mean) / scale and ν degrees of freedom, its density is in proportion
 * to (1 + z²/ν)^(−(ν + 1)/2). As ν grows it becomes the normal distribution.
 */
export const studentT: Scalar<"mean" | "scale" | "degreesOfFreedom"> = {
  parameters: { mean: REAL, scale: POSITIVE, degreesOfFreedom: POSITIVE },
  support: REALS,
  spread: { parameter: "scale" },
  logDensity({ mean, scale, degreesOfFreedom: nu }) {
    const peak = logRising(nu / 2, 0.5) - Math.log(scale * Math.sqrt(2 * Math.PI));
    return (x) => peak - ((nu + 1) / 2) * Math.log1p(((x - mean) / scale) ** 2 / nu);
  },
  score({ mean, scale, degreesOfFreedom: nu }) {
    const peakSlope = logRisingSlope(nu / 2, 0.5);
    return (x) => {
      const z = (x - mean) / scale;
      // An outlier counts for less.
      const weight = (nu + 1) / (nu + z * z);
      const byNu = peakSlope + (weight * z * z - nu * Math.log1p((z * z) / nu)) / 2;
      return [(weight * z) / scale, weight * z * z - 1, byNu];
    };
  },
  cumulative({ mean, scale, degreesOfFreedom: nu }, x, upper) {
    const z = (x - mean) / scale;
    if (nu > 1e9) return normalTail(z, upper);
    const beyond = betaTail(nu / (nu + z * z), nu / 2, 0.5, false) / 2;
    return z > 0 === upper ? beyond : 1 - beyond;
  },
  sample: ({ mean, scale, degreesOfFreedom: nu }, random) =>
    mean + (scale * drawNormal(random)) / Math.sqrt((2 * drawGamma(nu / 2, random)) / nu),
  moments: ({ mean, scale, degreesOfFreedom: nu }) => ({
    mean: nu > 1 ? mean : NaN,
    sd: nu > 2 ? scale * Math.sqrt(nu / (nu - 2)) : Infinity,
  }),
  improve,
  guess(sample) {
    const { mean, sd } = weightedMoments(sample);
    return { mean, scale: sd * Math.sqrt(6 / 8), degreesOfFreedom: 8 };
  },
};
