// Where covariates tell for sure which step is taken, or which symbol comes, the best slopes are infinite.
import { list } from "../../checks/errors";
import { isFamily } from "../../distributions/family";
import { addProducts } from "../../distributions/likelihood";
import { LOG_EFFECT } from "../../fitting/parameters";
import { dot, range, sum, zeroMatrix, zeros } from "../../numerics/arrays";
import { factorise, solve } from "../../numerics/triangular";
import { parametersOf } from "./parameters";
import type { HmmArrays } from "./scores";
import { countsOf, samplesOf, type Task } from "./task";
import { freeSteps, matrixAt } from "./transitions";

/** A linear predictor on the scale of logits or logarithms, and the information on it at each row z. */
interface Predictor {
  readonly labels: readonly string[];
  readonly rows: readonly { z: readonly number[]; information: number }[];
}

/** A logit or a logarithm with this standard error, though the states were known, is on its way to infinity. */
const ENDLESS = 100;

/** The names of the coefficients that have no finite best value. */
export function separatedParameters(model: HmmArrays, task: Task): string[] {
  return [...inTransitions(model, task), ...inEmissions(model, task)].flatMap(unbounded);
}

export function separationWarnings(names: readonly string[]): string[] {
  if (names.length === 0) return [];
  return [
    `The covariates separate the outcomes, so these have no finite best value, and no standard error: ${list(names)}. The fitted chances are 0 or 1 there. Leave a covariate out, or merge its levels.`,
  ];
}

/** With M = Σ information · z zᵀ, the variance of the predictor at z is zᵀ M⁻¹ z, and M⁻¹ z is the way it can run. */
function unbounded({ labels, rows }: Predictor): string[] {
  const matrix = zeroMatrix(labels.length, labels.length);
  // Centring keeps the digits of a covariate such as the year.
  const centre = labels.map((_, c) => (c === 0 ? 0 : sum(rows.map(({ z }) => z[c])) / rows.length));
  const centred = rows.map(({ z }) => z.map((value, c) => value - centre[c]));
  rows.forEach(({ information }, t) => addProducts(matrix, information + 1e-12, centred[t]));
  const { lower, pivots } = factorise(matrix);
  const ways = centred.map((z) => solve({ lower, pivots: pivots.map((pivot) => pivot || Infinity) }, z));
  const loose = range(rows.length).filter((t) => dot(ways[t], centred[t]) > ENDLESS ** 2);
  const moves = (c: number, t: number): boolean => {
    const effect = c === 0 ? ways[t][0] - dot(ways[t], centre) : ways[t][c] * Math.sqrt(spreads[c]);
    return Math.abs(effect) > ENDLESS ** 2 / 100;
  };
  const spreads = labels.map((_, c) => sum(centred.map((z) => z[c] ** 2)) / rows.length);
  return labels.filter((_, c) => loose.some((t) => moves(c, t)));
}

function inTransitions(model: HmmArrays, task: Task): Predictor[] {
  const { logits } = model;
  if (!logits || task.fixed.includes("transitions")) return [];
  const size = model.initial.length;
  const steps: { z: number[]; from: number[]; p: number[][] }[] = [];
  const { pairs } = countsOf(model, task, (n, gamma) =>
    task.sequences[n].design?.forEach((z, t) => {
      if (t > 0)
        steps.push({ z, from: range(size).map((i) => gamma[(t - 1) * size + i]), p: matrixAt(logits, z) });
    }),
  );
  const names = parametersOf(model, task)
    .filter(({ part }) => part === "transitions")
    .values();
  return logits.rows.flatMap((row, i) =>
    freeSteps(row, i).flatMap((j) => {
      const { labels } = names.next().value!;
      const rows = steps
        .filter(({ from }) => from[i] > 0)
        .map(({ z, from, p }) => ({ z, information: from[i] * p[i][j] * (1 - p[i][j]) }));
      // A step that is never taken is at an end of its range, as it could be with no covariates.
      return pairs[i * size + j] > 0.1 ? { labels, rows } : [];
    }),
  );
}

/** The score of a predictor's coefficients is s · z, where s is that of its intercept, and s² estimates the information. */
function inEmissions(model: HmmArrays, task: Task): Predictor[] {
  const { family, parameters } = model;
  const all = parametersOf(model, task).filter(({ part }) => part === "emissions");
  const isFirst = ({ name, domain }: (typeof all)[number]): boolean =>
    domain === LOG_EFFECT && name.endsWith("intercept");
  if (!isFamily(family) || !all.some(isFirst) || task.ties.shared.length > 0) return [];
  return samplesOf(model, task).flatMap(({ values, weights, inputs }, j) => {
    const score = family.score(parameters[j]);
    const scores = values.map((x, t) => (weights[t] > 0 ? score(x, inputs?.[t]) : zeros(0)));
    const own = all.filter(({ state }) => state === j);
    return own.flatMap((parameter, k) => {
      if (!isFirst(parameter)) return [];
      const end = own.findIndex(({ name }, other) => other > k && !/(^|\.)(slopes\.|lags$)/.test(name));
      const labels = own.slice(k, end < 0 ? undefined : end).flatMap((each) => each.labels);
      const first = sum(own.slice(0, k).map((each) => each.values.length));
      const rows = scores.flatMap((each, t) =>
        each[first]
          ? {
              z: each.slice(first, first + labels.length).map((s) => s / each[first]),
              information: weights[t] * each[first] ** 2,
            }
          : [],
      );
      return { labels, rows };
    });
  });
}
