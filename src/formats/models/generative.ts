// Markov chains and HMMs, to and from their saved form.
import { fail } from "../../checks/errors";
import { checkNames } from "../../checks/names";
import { columnNames } from "../../distributions/covariates";
import { hmmArrays, hmmFrom, type Hmm } from "../../models/hmm/hmm";
import type { Logits } from "../../models/hmm/transitions";
import { arraysOf, chainFrom, type MarkovChain } from "../../models/chains/steps/chain";
import { zeros } from "../../numerics/arrays";
import { loadEmissions, saveEmissions } from "./emissions";
import type { SavedAs } from "./schema";
import { checkLength, checkMatrix, checkRows } from "./shapes";

type SavedChain = Omit<SavedAs<"markovChain">, "kind">;

export function saveChain(chain: MarkovChain<string>): SavedChain {
  const { initial, matrix } = arraysOf(chain);
  return { states: [...chain.states], initial, transitions: matrix };
}

export function loadChain({ states, initial, transitions }: SavedChain): MarkovChain<string> {
  checkNames("states", states);
  checkRows("initial", [initial], 1, states);
  checkRows("transitions", transitions, states.length, states);
  return chainFrom(states, { initial, matrix: transitions });
}

export function saveHmm(model: Hmm<string, unknown>): object {
  const arrays = hmmArrays(model);
  const [emissions, { logits }] = [saveEmissions(arrays), arrays];
  return {
    ...saveChain(model.chain),
    emissions,
    logits: logits && {
      covariates: logits.terms,
      rows: logits.rows.map((row) => row.map((b) => (b[0] > -Infinity ? b : null))),
    },
  };
}

export function loadHmm(saved: SavedAs<"hmm">): Hmm<string, unknown> {
  const size = saved.states.length;
  const arrays = loadEmissions(saved.emissions, size);
  checkLength("emissions", arrays.parameters, size);
  const logits = saved.logits && loadLogits(saved.logits, size);
  return hmmFrom(saved.states, { ...arraysOf(loadChain(saved)), ...arrays, logits });
}

function loadLogits(
  { covariates: terms, rows: saved }: NonNullable<SavedAs<"hmm">["logits"]>,
  size: number,
): Logits {
  const width = 1 + columnNames(terms).length;
  checkMatrix("logits.rows", saved, size, size);
  const rows = saved.map((row, i) => {
    if (row.every((b) => b === null)) fail(`logits.rows.${i} permits no step`);
    const filled = row.map((b) => b ?? zeros(width).with(0, -Infinity));
    checkMatrix(`logits.rows.${i}`, filled, size, width);
    return filled;
  });
  return { terms, rows };
}
