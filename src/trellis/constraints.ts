import { checkList, checkOptions } from "../checks/arguments";
import { fail } from "../checks/errors";
import { stateFinder } from "../checks/names";
import type { Scores } from "./scores";

/** What is known about a path beforehand. */
export interface Constraints<S> {
  /** The state at each position, or null where it is unknown. */
  known?: readonly (S | null)[];
  /** Whether a transition may be taken. `from` is null at the start. */
  allow?(from: S | null, to: S): boolean;
}

/** A constraint is a mask: what it rules out gets weight 0, so no algorithm needs to know about it. */
export function constrain<S extends string>(
  scores: Scores,
  states: readonly S[],
  constraints: Constraints<S>,
): Scores {
  checkOptions("constraints", constraints, ["known", "allow"]);
  const { known, allow } = constraints;
  if (known === undefined && allow === undefined) return scores;
  const masked = { ...scores, nodes: scores.nodes.slice(), edges: scores.edges.slice() };
  if (known !== undefined) maskUnknown(masked, states, known);
  if (allow !== undefined) maskForbidden(masked, states, allow);
  return masked;
}

function maskUnknown<S extends string>(
  { length, size, nodes }: Scores,
  states: readonly S[],
  known: readonly (S | null)[],
): void {
  checkList("known", known);
  if (known.length !== length) {
    fail(`known has ${known.length} states for ${length} observations. Use null where the state is unknown.`);
  }
  const placeOf = stateFinder(states);
  for (let t = 0; t < length; t++) {
    if (known[t] === null) continue;
    const place = placeOf(known[t], "known state", t);
    for (let j = 0; j < size; j++) if (j !== place) nodes[t * size + j] = -Infinity;
  }
}

function maskForbidden<S>(
  { length, size, nodes, edges }: Scores,
  states: readonly S[],
  allow: (from: S | null, to: S) => boolean,
): void {
  if (typeof allow !== "function") fail("allow must be a function: (from, to) => true or false");
  states.forEach((to, j) => {
    if (length > 0 && !allow(null, to)) nodes[j] = -Infinity;
    states.forEach((from, i) => {
      if (!allow(from, to)) edges[i * size + j] = -Infinity;
    });
  });
}
