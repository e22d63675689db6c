// The normal distribution in any number of dimensions. gaussian.ts gives it its two public forms.
import { quote } from "../../../checks/errors";
import { range, sum, zeroMatrix, zeros } from "../../../numerics/arrays";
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
  return mean.map(
    (centre, d) => centre + sum([...lower[d].slice(0, d).map((factor, e) => factor * noise[e]), noise[d]]),
  );
}

/** The places [d, e] of a lower triangle, row by row, or of its diagonal alone. */
function entriesOf(width: number, isFull: boolean): number[][] {
  return range(width).flatMap((d) => (isFull ? range(d + 1) : [d]).map((e) => [d, e]));
}

/** `values` holds the vectors end to end. A missing one starts with NaN. */
export function normalScorer(states: readonly Normal[]): (values: Float64Array, out: Float64Array) => void {
  const [size, width] = [states.length, states[0].mean.length];
  const isFull = states.some((state) => state.isFull);
  const dimensions = range(width);
  // Σ⁻¹ = WᵀW with W = diag(pivots)^−½ · L⁻¹. Column e of L⁻¹ solves L y = the unit vector e.
  const inverses = states.map(({ lower }) =>
    isFull ? dimensions.map((e) => solveLower(lower, zeros(width).with(e, 1))) : [],
  );
  const constants = Float64Array.from([
    ...states.map(logPeak),
    ...dimensions.flatMap((d) => states.map(({ mean }) => mean[d])),
    ...entriesOf(width, isFull).flatMap(([d, e]) =>
      states.map(({ pivots }, j) => (d === e ? 1 : inverses[j][e][d]) / Math.sqrt(pivots[d])),
    ),
  ]);
  const space = scratch();
  return (values, out) =>
    space.borrow(() => {
      const peaks = space.addressOf(constants);
      const [means, whitening] = [peaks + 8 * size, peaks + 8 * size * (1 + width)];
      const x = space.addressOf(values);
      space.kernels.gaussianLogs(
        out.byteOffset,
        x,
        values.length / width,
        size,
        width,
        peaks,
        means,
        whitening,
        Number(isFull),
      );
    });
}

export function normalTally(previous: readonly Normal[], settings: Settings): Tally<Normal, Float64Array> {
  const [size, width] = [previous.length, previous[0].mean.length];
  const isFull = previous.some((state) => state.isFull);
  const entries = entriesOf(width, isFull);
  // As `addMoments` lays them out: this many numbers for each state, two states side by side.
  const count = 1 + width + entries.length;
  const moments = new Float64Array(2 * Math.ceil(size / 2) * count);
  const space = scratch();

  function momentsOf(j: number): { weight: number; mean: number[] } & Factors {
    const [weight, ...rest] = range(count).map((k) => moments[(j - (j % 2)) * count + 2 * k + (j % 2)]);
    const [mean, spreads] = [rest.slice(0, width), rest.slice(width).map((total) => total / weight)];
    if (!previous[j].isFull)
      return {
        weight,
        mean,
        lower: previous[j].lower,
        pivots: spreads.filter((_, k) => entries[k][0] === entries[k][1]),
      };
    const covariance = zeroMatrix(width, width);
    entries.forEach(([d, e], k) => (covariance[d][e] = covariance[e][d] = spreads[k]));
    return { weight, mean, ...factorise(covariance) };
  }

  return {
    add: (values, weights) =>
      space.borrow(() => {
        const [copy, x] = [space.floatsOf(moments), space.addressOf(values)];
        space.kernels.addMoments(
          copy.byteOffset,
          x,
          weights.byteOffset,
          values.length / width,
          size,
          width,
          Number(isFull),
        );
        moments.set(copy);
      }),
    estimate: (warn) =>
      previous.map((before, j) => {
        const { weight, mean, lower, pivots } = momentsOf(j);
        if (weight === 0) return before;
        // A floor above the variance that the fit started from could make an update worse.
        const floors = before.pivots.map((pivot, d) => Math.min(pivot, settings.minVariance[d]));
        const low = pivots.findIndex((pivot, d) => pivot <= floors[d]);
        if (low >= 0)
          warn(floorWarning(settings.states[j], floors[low], width > 1 ? ` in dimension ${low}` : ""));
        return {
          mean,
          lower,
          pivots: pivots.map((pivot, d) => Math.max(pivot, floors[d])),
          isFull: before.isFull,
        };
      }),
  };
}

const AT_FLOOR = "is at its floor";

export function isFloorWarning(warning: string): boolean {
  return warning.startsWith("The variance") && warning.includes(AT_FLOOR);
}

function floorWarning(state: string, floor: number, where: string): string {
  return `The variance of state ${quote(state)}${where} ${AT_FLOOR} of ${Number(floor.toPrecision(3))}: the state has shrunk onto values that hardly vary. Try fewer states, or set minVariance.`;
}
