// What the user should know about a fitted HMM.
import { quote } from "../../checks/errors";
import type { Reached } from "../../distributions/family";
import { range, sum } from "../../numerics/arrays";
import { iob1Warnings, type ExpectedCounts } from "../../trellis";
import { IgnoredMembers } from "../data/ignored";
import { covariateNames } from "./covariates";
import { floorsReached } from "./floors";
import type { HmmArrays } from "./scores";
import type { Data, Task } from "./task";

export function dataWarnings(data: Data, model: HmmArrays, { states }: Task): string[] {
  const read = [
    "observations",
    "states",
    "weight",
    ...(covariateNames(model).length > 0 ? ["covariates"] : []),
  ];
  const ignored = new IgnoredMembers("sequence", read);
  for (const sequence of data) ignored.note(sequence);
  return [...ignored.warnings(), ...iob1Warnings(states, () => data.map(({ states = [] }) => states))];
}

/** `counts` are those that `model` was estimated from. */
export function stateWarnings(
  model: HmmArrays,
  { starts, pairs }: ExpectedCounts,
  task: Task,
  collapsed: readonly number[],
): string[] {
  const { states, fixed, pseudocount } = task;
  const [size, floors] = [states.length, floorsReached(model, task)];
  const warnings: string[] = [];
  states.forEach((state, j) => {
    const visits = starts[j] + sum(range(size).map((i) => pairs[i * size + j]));
    const isLeft = sum(pairs.subarray(j * size, (j + 1) * size)) > 0;
    if (visits < 1e-6)
      warnings.push(
        `State ${quote(state)} is never visited, so the data says nothing about its rows. Try fewer states.`,
      );
    else if (!isLeft && pseudocount === 0 && !fixed.includes("transitions"))
      warnings.push(
        `No step out of ${quote(state)} was seen, so ${model.matrix[j][j] === 1 ? "it is never left" : "its transitions stay as they started"}. To say which steps are possible, pass allow.`,
      );
    if (visits > 0) warnings.push(...floors[j].map((reached) => floorWarning(state, reached)));
    if (collapsed.includes(j) && floors[j].length === 0)
      warnings.push(
        `State ${quote(state)} is a spike on a few values inside another state. Try fewer states.`,
      );
  });
  return [...new Set(warnings)];
}

export const PASSED_OVER =
  "A start reached a higher likelihood by shrinking a state onto a few values, and was passed over.";

function floorWarning(state: string, { floor, where }: Reached): string {
  return `The variance of state ${quote(state)}${where} is at its floor of ${Number(floor.toPrecision(3))}: the state has shrunk onto values that hardly vary. Try fewer states, or set minVariance.`;
}
