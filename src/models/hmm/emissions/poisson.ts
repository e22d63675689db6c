import { checkNotNegative, checkOptions, checkRecord } from "../../../checks/arguments";
import { checkNames, namesOf } from "../../../checks/names";
import { sum } from "../../../numerics/arrays";
import type { Random } from "../../../numerics/random";
import { logFactorial } from "../../../numerics/special";
import type { Emissions } from "./emissions";
import { badObservation, emissionsFrom, type Family, type Tally } from "./family";

/** Each state emits a count. */
export interface PoissonEmissions<S extends string> extends Emissions<S, number, { readonly rate: number }> {
  readonly family: "poisson";
  readonly parameters: Readonly<Record<S, { readonly rate: number }>>;
}

/** Each state emits a count from a Poisson distribution, whose mean is the state's `rate`. */
export function poisson<S extends string>(spec: Record<S, { rate: number }>): PoissonEmissions<S> {
  checkRecord("poisson's argument", spec);
  const states = checkNames("poisson's argument", namesOf<S>(spec));
  const parameters = states.map((state) => {
    checkOptions(`the state ${state}`, spec[state], ["rate"]);
    checkNotNegative(`${state}.rate`, spec[state].rate);
    return spec[state].rate;
  });
  return emissionsFrom(states, { family: poissonFamily, parameters }) as PoissonEmissions<S>;
}

const NOT_A_COUNT = "this model takes counts: whole numbers, 0 or more";
const isCount = (k: unknown): k is number => Number.isSafeInteger(k) && (k as number) >= 0;

/** log P(k) = k log rate − rate − log k! */
function logChance(rate: number, k: number): number {
  return k === 0 ? -rate : k * Math.log(rate) - rate - logFactorial(k);
}

/** Spends a uniform draw on the counts in turn, outwards from the likeliest, so a large rate is no trouble. */
function drawCount(rate: number, random: Random): number {
  const mode = Math.floor(rate);
  let left = random();
  for (let step = 0; step < 100 + 20 * Math.sqrt(rate); step++) {
    const k = step % 2 === 0 ? mode - step / 2 : mode + (step + 1) / 2;
    if (k >= 0 && (left -= Math.exp(logChance(rate, k))) < 0) return k;
  }
  return mode;
}

/** A state's parameter is its rate. A missing count is NaN. */
export const poissonFamily: Family<number, number, Float64Array> = {
  name: "poisson",
  problem: (k) => (isCount(k) ? undefined : NOT_A_COUNT),
  logLikelihood: logChance,
  sample: drawCount,
  describe: (rate) => ({ rate }),
  encode: (observations, from, to) =>
    new Float64Array(to - from).map((_, at) => {
      const k = observations[from + at];
      return k === null ? NaN : isCount(k) ? k : badObservation(k, from + at, NOT_A_COUNT);
    }),
  scorer(rates) {
    const logRates = rates.map(Math.log);
    return (counts, out) =>
      counts.forEach((k, t) => {
        const constant = k > 0 ? logFactorial(k) : 0;
        for (let j = 0; j < rates.length; j++)
          out[t * rates.length + j] = k > 0 ? k * logRates[j] - rates[j] - constant : k === 0 ? -rates[j] : 0;
      });
  },
  expect(rates, weights) {
    const mean = sum(rates.map((rate, j) => weights[j] * rate));
    return { mean, sd: Math.sqrt(mean + sum(rates.map((rate, j) => weights[j] * (rate - mean) ** 2))) };
  },
  freeParameters: () => 1,
  rank: (rate) => rate,
  tally,
};

/** The best rate is the weighted mean of the counts. */
function tally(previous: readonly number[]): Tally<number, Float64Array> {
  const size = previous.length;
  const [events, visits] = [new Float64Array(size), new Float64Array(size)];
  return {
    add: (counts, weights) =>
      counts.forEach((k, t) => {
        for (let j = 0; j < size && !Number.isNaN(k); j++) {
          events[j] += weights[t * size + j] * k;
          visits[j] += weights[t * size + j];
        }
      }),
    estimate: () => previous.map((rate, j) => (visits[j] > 0 ? events[j] / visits[j] : rate)),
  };
}
