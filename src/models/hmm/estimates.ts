// A fitted HMM's parameters, with standard errors.
import { fail, list } from "../../checks/errors";
import { isFamily } from "../../distributions/family";
import { ANGLE, SHARES, wrap } from "../../fitting/parameters";
import { freeInRow } from "../../fitting/rows";
import { estimatesAt, LOGIT, withoutError, type Estimate, type Quantity } from "../../fitting/estimates";
import { MOST_FREE } from "../../fitting/optimisers/quasi-newton";
import { shifted } from "./centring";
import { likelihoodNear } from "./direct";
import { countParameters, parametersOf } from "./parameters";
import type { HmmArrays } from "./scores";
import type { Task } from "./task";
import { isRound } from "./ties";

/** Why there can be none, if so. */
export function estimatesProblem(blank: HmmArrays, task: Task): string | undefined {
  if (!isFamily(blank.family) && !task.fixed.includes("emissions"))
    return 'needs the derivatives of the emissions, which your own don\'t give. Pass fixed: ["emissions"], or use a built-in family.';
  const count = countParameters(blank, task);
  if (count > MOST_FREE) return `takes up to ${MOST_FREE} free parameters, and this model has ${count}`;
}

/** What is fixed, or 0 in `blank`, was not estimated, and is left out. */
export function hmmEstimates(
  model: HmmArrays,
  blank: HmmArrays,
  task: Task,
  unbounded: readonly string[],
): Estimate[] {
  const problem = estimatesProblem(blank, task);
  if (problem) fail(`estimates ${problem}`);

  const { start, objective, modelAt } = likelihoodNear(model, task);
  const [possible, fitted] = [parametersOf(blank, task), parametersOf(model, task)];
  const isListed = possible.map((parameter, k) => {
    const { part, key, domain, values } = parameter;
    const isNew = !task.fixed.includes(part) && possible.findIndex((other) => other.key === key) === k;
    if (domain === SHARES) return values.map((p) => isNew && p > 0 && freeInRow(values) > 0);
    return values.map((_, d) => isNew && (d === 0 || !isRound(parameter, task.ties)));
  });
  const quantities = (x: readonly number[]): Quantity[] =>
    parametersOf(shifted(modelAt(x), task.centres, -1), task).flatMap(({ domain, values, labels }, k) =>
      values
        .map((value, d) => ({
          name: isRound(fitted[k], task.ties) ? labels[d].replace(/\[0\]$/, "") : labels[d],
          // An angle near π must not jump to −π between two probes.
          value: domain === ANGLE ? fitted[k].values[d] + wrap(value - fitted[k].values[d]) : value,
          scale: domain === SHARES ? LOGIT : domain,
        }))
        .filter((_, d) => isListed[k][d]),
    );
  return estimatesAt(objective, start, quantities).map((row) =>
    unbounded.includes(row.name) ? withoutError({ name: row.name, value: row.estimate }) : row,
  );
}

/** An estimate at an end of its range has no error either, and needs no warning. */
export function identityWarnings(estimates: readonly Estimate[]): string[] {
  const isAtAnEnd = (value: number): boolean =>
    Math.abs(value) < 0.003 || Math.abs(1 - value) < 0.003 || Math.abs(value) > 8;
  const loose = estimates.filter(
    ({ standardError, estimate }) => standardError === null && !isAtAnEnd(estimate),
  );
  if (loose.length === 0) return [];
  return [
    `The model is not identified: other values fit just as well for ${list(loose.map(({ name }) => name))}. Try fewer states.`,
  ];
}
