// What a fit works on: the jumps that may happen, and the pairs of neighbouring visits that they must explain.
import { fail, list, quote } from "../../../checks/errors";
import { range } from "../../../numerics/arrays";
import { MOST_FREE } from "../../../fitting/optimisers/quasi-newton";
import { checkAllow } from "../../../trellis";
import { distances } from "../steps/classes";
import type { StepRules } from "../steps/possible";
import { listedStates, visitFinder, type Visit } from "./visits";

export interface Jump {
  readonly from: number;
  readonly to: number;
}

/** Two neighbouring visits, `gap` apart. Pairs that are alike are kept once, with their weights summed in `count`. */
export interface Pair extends Jump {
  readonly gap: number;
  count: number;
  /** The later visit of the first such pair. */
  readonly visit: Visit<string>;
}

export interface Problem {
  readonly states: readonly string[];
  readonly isExact: readonly boolean[];
  /** Each has a rate to fit. */
  readonly jumps: readonly Jump[];
  /** In order of `from`, `to` and `gap`. */
  readonly pairs: readonly Pair[];
}

type Rules<S> = StepRules<S> & { exact?: readonly S[] };

export function poseProblem<S extends string>(
  visits: Visit<S>[][],
  states: readonly S[],
  rules: Rules<S>,
): Problem {
  const { allow = () => true } = rules;
  checkAllow(allow, states);
  const isAbsorbing = listedStates("absorbing", rules.absorbing, states);
  const canJump = states.map((from, i) =>
    states.map((to, j) => i !== j && !isAbsorbing[i] && allow(from, to)),
  );
  const jumps = canJump.flatMap((row, from) => row.flatMap((can, to) => (can ? [{ from, to }] : [])));
  if (jumps.length > MOST_FREE)
    fail(
      `${jumps.length} rates are too many to fit; the limit is ${MOST_FREE}. Rule some jumps out with allow.`,
    );
  const isExact = listedStates("exact", rules.exact, states);
  const problem = { states, isExact, jumps, pairs: countPairs(visits, states) };
  for (const [first] of visits)
    if (first && !allow(null, first.state))
      fail(`${first.place()} is ${quote(first.state)}, which allow forbids at the start`);
  checkRoutes(problem, canJump, isAbsorbing);
  checkEnds(problem);
  problem.pairs.sort((a, b) => a.from - b.from || a.to - b.to || a.gap - b.gap);
  return problem;
}

function countPairs(visits: Visit<string>[][], states: readonly string[]): Pair[] {
  const stateIndex = visitFinder(states);
  const pairs: Pair[] = [];
  const known = range(states.length ** 2).map(() => new Map<number, Pair>());
  for (const sequence of visits) {
    const path = sequence.map(stateIndex);
    for (let t = 1; t < path.length; t++) {
      const [from, to, gap] = [path[t - 1], path[t], sequence[t].time - sequence[t - 1].time];
      const byGap = known[from * states.length + to];
      const pair = byGap.get(gap) ?? { from, to, gap, count: 0, visit: sequence[t] };
      pair.count += sequence[t].weight;
      if (byGap.has(gap)) continue;
      byGap.set(gap, pair);
      pairs.push(pair);
    }
  }
  return pairs;
}

/** Some run of jumps must join each pair. It can't pass through an exact state, which would have been recorded. */
function checkRoutes(
  { states, isExact, pairs }: Problem,
  canJump: boolean[][],
  isAbsorbing: boolean[],
): void {
  const routes = states.map((_, from) =>
    distances(states.length, [from], (i, j) => canJump[i][j] && (i === from || !isExact[i])),
  );
  const mayReturn = states.map(
    (_, k) => isExact[k] && routes[k].some((n, j) => n > 0 && !isExact[j] && canJump[j][k]),
  );
  for (const { from, to, visit } of pairs) {
    const refuse = (cause: string): never =>
      fail(`${visit.place()} is ${quote(states[to])}, after ${quote(states[from])}, ${cause}`);
    if (routes[from][to] < 0 && isAbsorbing[from]) refuse("which is absorbing");
    if (routes[from][to] < 0)
      refuse(
        `but no run of allowed jumps leads there${isExact.includes(true) ? " without entering an exact state on the way" : ""}`,
      );
    if (from === to && mayReturn[to])
      refuse(
        "and for an exact state that could mean either staying or coming back. If it is never left, list it in absorbing.",
      );
  }
}

/** Where a state only ever ends a record, a fit would invent its ways out, and bend the other rates to suit them. */
function checkEnds({ states, jumps, pairs }: Problem): void {
  const [reached, followed] = [new Set(pairs.map(({ to }) => to)), new Set(pairs.map(({ from }) => from))];
  const names = states
    .filter((_, i) => reached.has(i) && !followed.has(i) && jumps.some(({ from }) => from === i))
    .map((state) => JSON.stringify(state));
  if (names.length > 0)
    fail(
      `no visit follows ${list(names)}, so the data can't give the rates of leaving. For a state that is never left, pass absorbing: [${list(names)}]. Otherwise merge it with another state.`,
    );
}
