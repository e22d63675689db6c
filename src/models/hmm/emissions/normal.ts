// The normal distribution in any number of dimensions. gaussian.ts gives it its two public forms.
import { quote } from "../../../checks/errors";
import { range, sum } from "../../../numerics/arrays";
import { drawNormal, type Random } from "../../../numerics/random";
import { factorise, inverseForm, solveLower, type Factors } from "../../../numerics/triangular";
import { scratch } from "../../../simd/workspace";
import type { Settings, Tally } from "./family";

/** The factors are those of the covariance. */
export interface Normal extends Factors {
  readonly mean: readonly number[];
  /** Otherwise the dimensions are independent, and a fit keeps them so. */
  readonly isFull: boolean;
  /** The covariance as the user gave it, which its factors give back only to within rounding. */
  readonly given?: number[][];
}

/** The log density at the mean: −½ log det(2πΣ). */
function logPeak({ pivots }: Normal): number {
  return -0.5 * sum(pivots.map((pivot) => Math.log(2 * Math.PI * pivot)));
}

/** log N(x) = logPeak − ½ (x − μ)ᵀ Σ⁻¹ (x − μ) */
export function logDensity(normal: Normal, x: readonly number[]): number {
  return (
    logPeak(normal) -
    0.5 *
      inverseForm(
        normal,
        normal.mean.map((mean, d) => x[d] - mean),
      )
  );
}

export function drawVector({ mean, lower, pivots }: Normal, random: Random): number[] {
  const noise = pivots.map((pivot) => Math.sqrt(pivot) * drawNormal(random));
  return mean.map((centre, d) => centre + sum(noise.map((z, e) => lower[d][e] * z)));
}

/** `values` holds the vectors end to end. A missing one starts with NaN. */
export function normalScorer(states: readonly Normal[]): (values: Float64Array, out: Float64Array) => void {
  const [size, width] = [states.length, states[0].mean.length];
  const dimensions = range(width);
  // Σ⁻¹ = WᵀW with W = diag(pivots)^−½ · L⁻¹. Column e of L⁻¹ solves L y = the unit vector e.
  const inverses = states.map(({ lower }) =>
    dimensions.map((e) =>
      solveLower(
        lower,
        dimensions.map((d) => Number(d === e)),
      ),
    ),
  );
  const constants = Float64Array.from([
    ...states.map(logPeak),
    ...dimensions.flatMap((d) => states.map(({ mean }) => mean[d])),
    ...dimensions.flatMap((d) =>
      dimensions.flatMap((e) => states.map(({ pivots }, j) => inverses[j][e][d] / Math.sqrt(pivots[d]))),
    ),
  ]);
  const isFull = Number(states.some((state) => state.isFull));
  const space = scratch();
  return (values, out) =>
    space.borrow(() => {
      const peaks = space.floatsOf(constants).byteOffset;
      const [means, whitening] = [peaks + 8 * size, peaks + 8 * size * (1 + width)];
      const x = space.floatsOf(values).byteOffset;
      space.kernels.gaussianLogs(
        out.byteOffset,
        x,
        values.length / width,
        size,
        width,
        peaks,
        means,
        whitening,
        isFull,
      );
    });
}

/** One state's weighted mean, and Σ weight · (x − mean)(x − mean)ᵀ in its lower triangle. */
interface Moments {
  weight: number;
  readonly mean: Float64Array;
  readonly scatter: Float64Array;
}

export function normalTally(previous: readonly Normal[], settings: Settings): Tally<Normal, Float64Array> {
  const [size, width] = [previous.length, previous[0].mean.length];
  const moments = previous.map(() => ({
    weight: 0,
    mean: new Float64Array(width),
    scatter: new Float64Array(width * width),
  }));
  const offsets = new Float64Array(width);

  // Welford's running update. Sums of squares would lose a small spread around a large mean.
  function addOne(state: Moments, isFull: boolean, values: Float64Array, at: number, weight: number): void {
    const { mean, scatter } = state;
    const share = weight / (state.weight + weight);
    const factor = state.weight * share;
    state.weight += weight;
    for (let d = 0; d < width; d++) {
      const offset = (offsets[d] = values[at + d] - mean[d]);
      mean[d] += share * offset;
      for (let e = isFull ? 0 : d; e <= d; e++) scatter[d * width + e] += factor * offset * offsets[e];
    }
  }

  return {
    add(values, weights) {
      for (let at = 0, row = 0; at < values.length; at += width, row += size) {
        if (Number.isNaN(values[at])) continue;
        for (let j = 0; j < size; j++)
          if (weights[row + j] > 0) addOne(moments[j], previous[j].isFull, values, at, weights[row + j]);
      }
    },
    estimate: (warn) =>
      previous.map((before, j) => {
        if (moments[j].weight === 0) return before;
        // A floor above the variance that the fit started from could make an update worse.
        const floors = before.pivots.map((pivot, d) => Math.min(pivot, settings.minVariance[d]));
        const { lower, pivots } = factorise(covarianceOf(moments[j]));
        const low = pivots.findIndex((pivot, d) => pivot <= floors[d]);
        if (low >= 0)
          warn(floorWarning(settings.states[j], floors[low], width > 1 ? ` in dimension ${low}` : ""));
        return {
          mean: [...moments[j].mean],
          lower,
          pivots: pivots.map((pivot, d) => Math.max(pivot, floors[d])),
          isFull: before.isFull,
        };
      }),
  };
}

function covarianceOf({ weight, mean: { length }, scatter }: Moments): number[][] {
  return range(length).map((d) =>
    range(length).map((e) => scatter[Math.max(d, e) * length + Math.min(d, e)] / weight),
  );
}

function floorWarning(state: string, floor: number, where: string): string {
  return `The variance of state ${quote(state)}${where} is at its floor of ${Number(floor.toPrecision(3))}: the state has shrunk onto values that hardly vary. Try fewer states, or set minVariance.`;
}
