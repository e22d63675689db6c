// All of an HMM's parameters as one list: each state's emissions, the initial distribution, and the transitions.
import { coordinatesOf, type Coordinates } from "../../fitting/coordinates";
import { columnNames } from "../../distributions/covariates";
import { isFamily, type Family } from "../../distributions/family";
import { countFree, REAL, SHARES, type Parameter } from "../../fitting/parameters";
import { freeInRow } from "../../fitting/rows";
import { sum } from "../../numerics/arrays";
import { floorsReached, liftNear } from "./floors";
import type { HmmArrays } from "./scores";
import type { Part, Task } from "./task";
import { isRound, isShared, stationaryStart } from "./ties";
import { freeSteps, matrixAt } from "./transitions";

export interface HmmParameter extends Parameter {
  readonly part: Part;
  /** The state whose emissions it belongs to. */
  readonly state?: number;
  /** Parameters with the same key are one and the same. */
  readonly key: string;
}

export function parametersOf(model: HmmArrays, task: Task): HmmParameter[] {
  const { states } = task;
  const inChain = (part: Part, parameter: Omit<Parameter, "name">, k: number): HmmParameter => ({
    ...parameter,
    name: part,
    part,
    key: `${part} ${k}`,
  });
  return [
    ...emissionParameters(model, task),
    inChain(
      "initial",
      { domain: SHARES, values: model.initial, labels: states.map((state) => `initial ${state}`) },
      0,
    ),
    ...transitionParameters(model, states).map((parameter, k) => inChain("transitions", parameter, k)),
  ];
}

/** Fixed emissions are left out, since they may be the user's own. */
function emissionParameters(
  { family, parameters }: HmmArrays,
  { states, fixed, ties }: Task,
): HmmParameter[] {
  if (!isFamily(family) || fixed.includes("emissions")) return [];
  return parameters.flatMap((p, state) =>
    family.parameters(p).map((parameter, k) => {
      const isCommon = isShared(parameter, ties);
      const labels = parameter.labels.map((label) => `${isCommon ? "all states" : states[state]}: ${label}`);
      return {
        ...parameter,
        labels,
        part: "emissions" as const,
        state,
        key: isCommon ? `${k}` : `${state} ${k}`,
      };
    }),
  );
}

function transitionParameters(
  { matrix, logits }: HmmArrays,
  states: readonly string[],
): Omit<Parameter, "name">[] {
  const step = (i: number, j: number): string => `${states[i]} → ${states[j]}`;
  if (!logits)
    return matrix.map((values, i) => ({ domain: SHARES, values, labels: values.map((_, j) => step(i, j)) }));
  const columns = ["intercept", ...columnNames(logits.terms).map((column) => `slope of ${column}`)];
  return logits.rows.flatMap((row, i) =>
    freeSteps(row, i).map((j) => ({
      domain: REAL,
      values: row[j],
      labels: columns.map((column) => `logit of ${step(i, j)}: ${column}`),
    })),
  );
}

/** The model whose `parametersOf` have these values. */
export function withValues(model: HmmArrays, values: readonly number[][], { fixed, ties }: Task): HmmArrays {
  const { family } = model;
  let used = 0;
  const take = (count: number): number[][] => values.slice(used, (used += count));
  const count =
    isFamily(family) && !fixed.includes("emissions") ? family.parameters(model.parameters[0]).length : 0;
  const parameters = model.parameters.map((p) =>
    count > 0 && isFamily(family) ? family.withValues(take(count)) : p,
  );
  const [initial] = take(1);
  const logits = model.logits && {
    ...model.logits,
    rows: model.logits.rows.map((row, i) =>
      row.map((b, j) => (freeSteps(row, i).includes(j) ? take(1)[0] : b)),
    ),
  };
  const matrix = logits ? matrixAt(logits) : take(initial.length);
  return {
    family,
    parameters,
    initial: ties.isStationary ? stationaryStart(matrix) : initial,
    matrix,
    logits,
  };
}

/** A variance that is at its floor stays there. */
export function freeCoordinates(model: HmmArrays, task: Task): Coordinates {
  const all = parametersOf(model, task);
  const floored = flooredValues(model, all, task);
  return coordinatesOf(all, (k, d) => {
    const { part, key } = all[k];
    if (!isFree(part, task) || floored.has(`${key} ${d}`)) return null;
    return `${key} ${isRound(all[k], task.ties) ? 0 : d}`;
  });
}

/** The values that the floor would push back, were they a little smaller or, for a precision, larger. */
function flooredValues(model: HmmArrays, all: readonly HmmParameter[], task: Task): Set<string> {
  const family = model.family as Family;
  const lift = liftNear(model, task);
  const found = floorsReached(model, task, lift).flatMap((reached, j) => {
    if (reached.length === 0) return [];
    const own = all.filter(({ state }) => state === j);
    const values = own.map((each) => each.values);
    function isPushedBack(k: number, d: number, factor: number): boolean {
      const moved = family.withValues(values.with(k, values[k].with(d, values[k][d] * factor)));
      const lifted = lift(moved, j);
      return Math.abs(family.parameters(lifted)[k].values[d] / values[k][d] - factor) > 1e-6;
    }
    return own.flatMap(({ key }, k) =>
      [...values[k].keys()]
        .filter((d) => isPushedBack(k, d, 0.999) || isPushedBack(k, d, 1.001))
        .map((d) => `${key} ${d}`),
    );
  });
  return new Set(found);
}

function isFree(part: Part, { fixed, ties }: Task): boolean {
  return !fixed.includes(part) && !(part === "initial" && ties.isStationary);
}

/** How many numbers a fit is free to choose. */
export function countParameters(model: HmmArrays, task: Task): number {
  const { family, parameters, initial, matrix, logits } = model;
  const emitting = new Map(emissionParameters(model, task).map((parameter) => [parameter.key, parameter]));
  const counts: Record<Part, () => number> = {
    initial: () => freeInRow(initial),
    transitions: () =>
      logits
        ? transitionParameters(model, task.states).flatMap(({ values }) => values).length
        : sum(matrix.map(freeInRow)),
    emissions: () =>
      isFamily(family)
        ? sum([...emitting.values()].map((each) => (isRound(each, task.ties) ? 1 : countFree([each]))))
        : family.countFree(parameters),
  };
  return sum(Object.entries(counts).map(([part, count]) => (isFree(part as Part, task) ? count() : 0)));
}
