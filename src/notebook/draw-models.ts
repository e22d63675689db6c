import { plural } from "../checks/errors";
import { byName } from "../checks/names";
import type { Hmm } from "../models/hmm/hmm";
import { kindOf } from "../models/kinds";
import type { MarkovChain } from "../models/markov/chain";
import type { Fit } from "../numerics/fit";
import { namedRowsTable } from "./draw-tables";
import { formatNumber, paragraph, stack, table, type Block } from "./html";

/** Undefined if the value is not a model. */
export function modelBlock(value: unknown): Block | undefined {
  switch (kindOf(value)) {
    case "markovChain":
      return chainBlock(value as MarkovChain<string>, "Markov chain");
    case "hmm":
      return hmmBlock(value as Hmm<string, unknown>);
  }
}

function chainBlock({ states, initial, transitions }: MarkovChain<string>, name: string): Block {
  const rows = states.map((from) => [from, initial[from], ...states.map((to) => transitions[from][to])]);
  return stack(
    paragraph(`with ${plural(states.length, "state")}`, name),
    table(["from", "initial", ...states.map((to) => `→ ${to}`)], rows, { named: true }),
  );
}

function hmmBlock({ states, chain, emissions }: Hmm<string, unknown>): Block {
  const parameters = byName(states, (j) => emissions.parameters[states[j]]);
  return stack(chainBlock(chain, "Hidden Markov model"), namedRowsTable("emissions of", parameters));
}

const STOPS = {
  converged: "Converged after",
  maxIterations: "Not converged: stopped at the limit of",
  stalled: "Not converged: stalled after",
};

/** "Converged after 12 iterations." */
export function outcomeOf({ history, stopped }: Fit<unknown>): string {
  const counted = history.length === 0 && stopped === "converged";
  return counted ? "Fitted in one step." : `${STOPS[stopped]} ${plural(history.length, "iteration")}.`;
}

export function fitBlock(fit: Fit<unknown>): Block {
  const drawn = modelBlock(fit.model);
  return stack(
    paragraph(`Log-likelihood ${formatNumber(fit.logLikelihood)}.`, outcomeOf(fit)),
    ...fit.warnings.map((warning) => paragraph(warning, "Warning:")),
    ...(drawn ? [drawn] : []),
  );
}
