// Which steps a chain may take, where the user knows that beforehand.
import { checkList } from "../../../checks/arguments";
import { fail, quote } from "../../../checks/errors";
import { stateFinder } from "../../../checks/names";
import { checkAllow } from "../../../trellis";
import type { ChainArrays } from "./chain";
import type { StateSequences } from "./counts";

export interface StepRules<S> {
  /** States that are never left, such as "dead". */
  absorbing?: readonly S[];
  /** Whether a transition is possible. `from` is null at the start. */
  allow?(from: S | null, to: S): boolean;
}

/** 1 for a possible step, and 0 for the others. */
export function possibleSteps<S extends string>(
  states: readonly S[],
  { absorbing = [], allow = () => true }: StepRules<S>,
): ChainArrays {
  checkList("absorbing", absorbing);
  checkAllow(allow, states);
  const stateIndex = stateFinder(states);
  absorbing.forEach((state, k) => stateIndex(state, "absorbing state", k));
  function allowedRow(from: S | null): number[] {
    const stays = from !== null && absorbing.includes(from);
    const row = states.map((to) => Number(stays ? to === from : Boolean(allow(from, to))));
    if (row.includes(1)) return row;
    return fail(
      from === null
        ? "allow permits no state at the start"
        : `allow permits no state after ${quote(from)}. If it is never left, list it in absorbing.`,
    );
  }
  return { initial: allowedRow(null), matrix: states.map(allowedRow) };
}

/** The data must not take a step that was ruled out, nor leave an absorbing state during a gap. */
export function checkSteps<S extends string>(
  paths: StateSequences<S>,
  { absorbing = [], allow }: StepRules<S>,
): void {
  paths.forEach((path, n) => {
    let end: S | undefined;
    path.forEach((state, t) => {
      if (state === null) return;
      const refuse = (cause: string): never => fail(`sequence ${n}, state ${t} is ${quote(state)}, ${cause}`);
      if (end !== undefined && state !== end) refuse(`after ${quote(end)}, which is absorbing`);
      if (end === undefined && path[t - 1] !== null && allow && !allow(path[t - 1] ?? null, state))
        refuse(`which allow forbids ${t === 0 ? "at the start" : `after ${quote(path[t - 1])}`}`);
      if (absorbing.includes(state)) end = state;
    });
  });
}
