import { partsOf, type Hmm } from "../../models/hmm/hmm";
import { kindOf } from "../../models/kinds";
import { linearOf } from "../../models/linear/linear";
import { successorRows } from "../../models/linear/memm";
import { range, zeroMatrix } from "../../numerics/arrays";
import type { Attributes } from "../base/figure";
import { FAINT } from "../base/theme";

const INSET = 0.16;

/** Each transition that a path can take, as a faint line that stops short of the circles. */
export function edgesTrace(model: { states: readonly string[] }, length: number): Attributes {
  const { first, pairs } = possibleSteps(model);
  let isReached = first;
  const edges = range(model.states.length <= 8 ? length - 1 : 0).flatMap((t) => {
    const taken = pairs.filter(([i]) => isReached[i]);
    isReached = first.map((_, j) => taken.some(([, to]) => to === j));
    return taken.map(([i, j]) => ({ t, i, j }));
  });
  const between = (a: number, b: number): (number | null)[] => [
    Number((a + INSET * (b - a)).toFixed(2)),
    Number((b - INSET * (b - a)).toFixed(2)),
    null,
  ];
  return {
    type: "scatter",
    mode: "lines",
    x: edges.flatMap(({ t }) => between(t, t + 1)),
    y: edges.flatMap(({ i, j }) => between(i, j)),
    line: { color: FAINT, width: 1 },
    hoverinfo: "skip",
  };
}

/** Whether each state may come first, and which pairs may follow. An HMM has probabilities, and an MEMM log weights. */
function possibleSteps(model: { states: readonly string[] }): { first: boolean[]; pairs: number[][] } {
  const rows = logTransitions(model).map((row) => row.map((log) => log > -Infinity));
  const pairs = rows.slice(1).flatMap((row, i) => row.flatMap((may, j) => (may ? [[i, j]] : [])));
  return { first: rows[0], pairs };
}

function logTransitions(model: { states: readonly string[] }): number[][] {
  if (kindOf(model) === "hmm") {
    // Where the covariates are 0, a possible step's probability may have rounded to 0.
    const { initial, transitions } = partsOf(model as Hmm<string, unknown>);
    const steps = transitions.matrix.map((row, i) => row.map((_, j) => Number(transitions.isPossible(i, j))));
    return [initial.probabilities, ...steps].map((row) => row.map(Math.log));
  }
  const size = model.states.length;
  return kindOf(model) === "memm" ? successorRows(linearOf(model)) : zeroMatrix(size + 1, size);
}
