import {
  checkFinite,
  checkList,
  checkOptions,
  checkPositive,
  checkRecord,
  isList,
} from "../../../checks/arguments";
import { fail } from "../../../checks/errors";
import { checkNames, namesOf } from "../../../checks/names";
import { newFloats, range, sum } from "../../../numerics/arrays";
import { factorise, recompose, varianceIn } from "../../../numerics/triangular";
import type { Emissions } from "./emissions";
import { badObservation, emissionsFrom, type Family } from "./family";
import { drawVector, logDensity, normalScorer, normalTally, type Normal } from "./normal";

export interface ScalarGaussian {
  readonly mean: number;
  readonly sd: number;
}

/** Each state emits a normally distributed number. */
export interface GaussianEmissions<S extends string> extends Emissions<S, number, ScalarGaussian> {
  readonly family: "gaussian";
  readonly parameters: Readonly<Record<S, { readonly mean: number; readonly sd: number }>>;
}

export interface VectorGaussian {
  readonly mean: readonly number[];
  /** A full matrix, or a vector of variances. */
  readonly covariance: readonly number[] | readonly (readonly number[])[];
}

/** Each state emits a normally distributed vector. */
export interface MultivariateGaussianEmissions<S extends string> extends Emissions<
  S,
  readonly number[],
  VectorGaussian
> {
  readonly family: "multivariateGaussian";
  readonly parameters: Readonly<Record<S, VectorGaussian>>;
}

/** Each state emits a number from a normal distribution with its own mean and standard deviation. */
export function gaussian<S extends string>(
  spec: Record<S, { mean: number; sd: number }>,
): GaussianEmissions<S> {
  checkRecord("gaussian's argument", spec);
  const states = checkNames("gaussian's argument", namesOf<S>(spec));
  const parameters = states.map((state) => {
    checkOptions(`the state ${state}`, spec[state], ["mean", "sd"]);
    const { mean, sd } = spec[state];
    checkFinite(`${state}.mean`, mean);
    checkPositive(`${state}.sd`, sd);
    checkPositive(`${state}.sd squared`, sd * sd);
    return independent([mean], [sd * sd]);
  });
  return emissionsFrom(states, { family: gaussianFamily, parameters }) as GaussianEmissions<S>;
}

/** Each state emits a vector from a normal distribution. `covariance` is a full matrix, or a vector of variances. */
export function multivariateGaussian<S extends string>(
  spec: Record<S, VectorGaussian>,
): MultivariateGaussianEmissions<S> {
  checkRecord("multivariateGaussian's argument", spec);
  const states = checkNames("multivariateGaussian's argument", namesOf<S>(spec));
  const width = spec[states[0]]?.mean?.length;
  const parameters = states.map((state) => readNormal(state, spec[state], width));
  return emissionsFrom(states, {
    family: vectorFamily(width),
    parameters,
  }) as MultivariateGaussianEmissions<S>;
}

/** With `isFull`, a fit may find that the dimensions depend on each other. */
export function independent(mean: readonly number[], variances: readonly number[], isFull = false): Normal {
  const lower = variances.map((_, d) => (isFull ? variances.map((_, e) => Number(d === e)) : []));
  return { mean, lower, pivots: [...variances], isFull };
}

function readVector(
  what: string,
  vector: unknown,
  width: number,
  check: (what: string, x: unknown) => void = checkFinite,
): number[] {
  checkList(what, vector);
  const values = Array.from(vector as number[]);
  if (values.length !== width || width === 0)
    fail(`${what} has ${values.length} values, but needs ${width || "at least 1"}`);
  values.forEach((value, d) => check(`${what}[${d}]`, value));
  return values;
}

function readNormal(state: string, spec: VectorGaussian, width: number): Normal {
  checkOptions(`the state ${state}`, spec, ["mean", "covariance"]);
  const mean = readVector(`${state}.mean`, spec.mean, width);
  const what = `${state}.covariance`;
  if (!isList(spec.covariance?.[0]))
    return independent(mean, readVector(what, spec.covariance, width, checkPositive));
  const given = readVector(what, spec.covariance, width, checkList).map((row, d) =>
    readVector(`${what}[${d}]`, row, width),
  );
  for (const [d, e] of range(width).flatMap((d) => range(d).map((e) => [d, e]))) {
    if (Math.abs(given[d][e] - given[e][d]) > 1e-9 * Math.sqrt(given[d][d] * given[e][e]))
      fail(`${what} is not symmetric: [${d}][${e}] is ${given[d][e]}, but [${e}][${d}] is ${given[e][d]}`);
  }
  const factors = factorise(given);
  const flat = factors.pivots.indexOf(0);
  if (flat >= 0) fail(`${what} is not positive definite: dimension ${flat} has no variance of its own`);
  return { mean, ...factors, isFull: true, given };
}

/** Beyond this, a square would overflow. */
function isMeasurement(x: unknown): x is number {
  return typeof x === "number" && Math.abs(x) <= 1e150;
}

/** The mixture's mean and standard deviation in dimension d. Its variance is that within states plus that between. */
function mixture(
  states: readonly Normal[],
  weights: readonly number[],
  d: number,
): { mean: number; sd: number } {
  const mean = sum(states.map((state, j) => weights[j] * state.mean[d]));
  const spread = (state: Normal): number => varianceIn(state, d) + (state.mean[d] - mean) ** 2;
  return { mean, sd: Math.sqrt(sum(states.map((state, j) => weights[j] * spread(state)))) };
}

const shared = {
  scorer: normalScorer,
  tally: normalTally,
  rank: ({ mean }: Normal) => mean[0],
  freeParameters: ({ mean: { length }, isFull }: Normal) =>
    length + (isFull ? (length * (length + 1)) / 2 : length),
};

const NOT_A_NUMBER = "this model takes finite numbers, up to 1e150 in size";

export const gaussianFamily: Family<number, Normal, Float64Array> = {
  ...shared,
  name: "gaussian",
  problem: (x) => (isMeasurement(x) ? undefined : NOT_A_NUMBER),
  logLikelihood: (normal, x) => logDensity(normal, [x]),
  sample: (normal, random) => drawVector(normal, random)[0],
  describe: ({ mean, pivots }) => ({ mean: mean[0], sd: Math.sqrt(pivots[0]) }),
  encode(observations, from, to) {
    const values = newFloats(to - from);
    for (let t = from; t < to; t++) {
      const x = observations[t];
      values[t - from] = x === null ? NaN : isMeasurement(x) ? x : badObservation(x, t, NOT_A_NUMBER);
    }
    return values;
  },
  expect: (states, weights) => mixture(states, weights, 0),
};

/** Checks and copies in one pass. False if `x` is no vector of this width. */
function copyVector(x: unknown, width: number, out: Float64Array, at: number): boolean {
  if (!isList(x) || x.length !== width) return false;
  for (let d = 0; d < width; d++) {
    const value = x[d];
    if (!isMeasurement(value)) return false;
    out[at + d] = value;
  }
  return true;
}

export function vectorFamily(width: number): Family<readonly number[], Normal, Float64Array> {
  const wanted = `this model takes lists of ${width} finite numbers`;
  return {
    ...shared,
    name: "multivariateGaussian",
    problem: (x) => (copyVector(x, width, newFloats(width), 0) ? undefined : wanted),
    logLikelihood: logDensity,
    sample: drawVector,
    describe: (normal) => ({
      mean: Object.freeze([...normal.mean]),
      covariance: Object.freeze(
        normal.isFull
          ? (normal.given ?? recompose(normal)).map((row) => Object.freeze([...row]))
          : [...normal.pivots],
      ),
    }),
    encode(observations, from, to) {
      const values = newFloats((to - from) * width);
      for (let t = from, k = 0; t < to; t++, k += width) {
        const x = observations[t];
        if (x === null) values.fill(NaN, k, k + width);
        else if (!copyVector(x, width, values, k)) badObservation(x, t, wanted);
      }
      return values;
    },
    expect(states, weights) {
      const parts = range(width).map((d) => mixture(states, weights, d));
      return { mean: parts.map(({ mean }) => mean), sd: parts.map(({ sd }) => sd) };
    },
  };
}
