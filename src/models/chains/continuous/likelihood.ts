// The likelihood of visits, given each sequence's first. By the Markov property it is a product over pairs:
//
//   Pᵢⱼ(t)           for state i, and state j a time t later
//   Σⱼ Pᵢⱼ(t) qⱼₖ     where the later one is the very moment of entering the exact state k
//
// The free parameters are the square roots of the rates. No rate can turn negative, and a best rate of 0 is an
// ordinary minimum, where its logarithm would run off to −∞.
import { dot, max, sum, zeroMatrix, zeros } from "../../../numerics/arrays";
import type { Point } from "../../../fitting/optimisers/quasi-newton";
import { Derivative } from "./derivative";
import { addTimes, exponential, poissonWeights, series, type Matrix } from "./exponential";
import type { Jump, Pair, Problem } from "./problem";

export interface Likelihood extends Point {
  /** The time spent in each state, as expected given the visits. */
  readonly timeIn: readonly number[];
  /** The pair with the lowest probability, and that probability. */
  readonly rarest: { pair: Pair; probability: number };
}

export function ratesAt({ states, jumps }: Problem, roots: readonly number[]): Matrix {
  const rates = zeroMatrix(states.length, states.length);
  jumps.forEach(({ from, to }, k) => (rates[from][to] = roots[k] ** 2));
  return rates;
}

export function likelihood(problem: Problem): (roots: readonly number[]) => Likelihood {
  const { jumps, pairs, isExact } = problem;
  const longest = max(pairs.map(({ gap }) => gap));
  const leastTime = 1e-9 * sum(pairs.map(({ gap, count }) => gap * count));

  return (roots: readonly number[]): Likelihood => {
    const { logLikelihood, byRates, byEntry, rarest } = sumOverPairs(
      problem,
      ratesAt(problem, roots),
      longest,
    );
    // ∂ log L / ∂qᵢⱼ = (expected jumps from i to j) / qᵢⱼ − (expected time in i)
    const timeIn = problem.states.map((_, i) => byRates[i][i]);
    const jumpsPerRate = ({ from, to }: Jump): number =>
      isExact[to] ? byEntry[to][from] : byRates[from][to];
    // The curvature that there would be, had every jump been seen.
    const curvature = (jump: Jump): number => 2 * (timeIn[jump.from] + jumpsPerRate(jump) + leastTime);
    return {
      x: roots,
      loss: -logLikelihood,
      gradient: jumps.map((jump, k) => 2 * roots[k] * (timeIn[jump.from] - jumpsPerRate(jump))),
      information: () => jumps.map((jump, k) => zeros(jumps.length).with(k, curvature(jump))),
      timeIn,
      rarest,
    };
  };
}

interface Sums extends Pick<Likelihood, "rarest"> {
  readonly logLikelihood: number;
  /** Its derivative by the Q in exp(Qt). */
  readonly byRates: Matrix;
  /** `byEntry[k][j]` is its derivative by the last factor, qⱼₖ. */
  readonly byEntry: Matrix;
}

function sumOverPairs({ pairs, isExact }: Problem, rates: Matrix, longest: number): Sums {
  const unseen = unseenRates(rates, isExact);
  const parts = exponential(unseen, longest);
  const [derivative, byEntry] = [new Derivative(parts), zeroMatrix(unseen.length, unseen.length)];
  // A pair's probability is its row of P(t), times one of these columns.
  const beingIn = parts.powers[0];
  const entering = rates.map((_, k) => [...rates.map((row) => row[k]), 0]);
  const terms: number[] = [];
  let rarest = { pair: pairs[0], probability: Infinity };
  for (const run of sharingSeries(pairs, parts.clockRate)) {
    const { from, to, gap } = run[0];
    const [isEntry, wholeTicks] = [isExact[to] && from !== to, Math.floor(parts.clockRate * gap)];
    const shared = series(parts, from, isEntry ? entering[to] : beingIn[to], wholeTicks);
    const byCoefficient = zeros(parts.powers.length);
    for (const pair of run) {
      const weights = poissonWeights(parts.clockRate * pair.gap - wholeTicks, parts.powers.length);
      const probability = dot(weights, shared.coefficients);
      terms.push(pair.count * Math.log(probability));
      addTimes(byCoefficient, pair.count / probability, weights);
      if (probability < rarest.probability) rarest = { pair, probability };
    }
    const byColumn = derivative.add(shared, byCoefficient);
    if (isEntry) addTimes(byEntry[to], 1, byColumn);
  }
  return { logLikelihood: sum(terms), byRates: derivative.finish(), byEntry, rarest };
}

/** Runs of pairs with the same two states and the same whole part of λt. The matrix work is done once for each run. */
function sharingSeries(pairs: readonly Pair[], clockRate: number): Pair[][] {
  const areAlike = (a: Pair, b: Pair): boolean =>
    a.from === b.from && a.to === b.to && Math.floor(clockRate * a.gap) === Math.floor(clockRate * b.gap);
  const runs: Pair[][] = [];
  pairs.forEach((pair, k) =>
    k > 0 && areAlike(pair, pairs[k - 1]) ? runs[runs.length - 1].push(pair) : runs.push([pair]),
  );
  return runs;
}

/** No exact state is entered between two visits. So those jumps go to one more state, which no pair ends in. */
function unseenRates(rates: Matrix, isExact: readonly boolean[]): Matrix {
  const rows = rates.map((row) => [
    ...row.map((q, j) => (isExact[j] ? 0 : q)),
    sum(row.filter((_, j) => isExact[j])),
  ]);
  return [...rows, zeros(rates.length + 1)];
}
