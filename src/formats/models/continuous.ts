// Continuous-time chains, to and from their saved form.
import {
  checkRates,
  checkStates,
  continuousChainFrom,
  rateMatrix,
  type ContinuousChain,
} from "../../models/chains/continuous/chain";
import { listedStates } from "../../models/chains/continuous/visits";
import type { SavedAs } from "./schema";
import { checkMatrix } from "./shapes";

export function saveContinuousChain(chain: ContinuousChain<string>): object {
  const exact = chain.exact.length > 0 && { exact: [...chain.exact] };
  return { states: [...chain.states], rates: rateMatrix(chain), ...exact };
}

export function loadContinuousChain({
  states,
  rates,
  exact,
}: SavedAs<"continuousChain">): ContinuousChain<string> {
  checkStates(states);
  checkMatrix("rates", rates, states.length, states.length);
  checkRates(states, rates);
  listedStates("exact", exact, states);
  return continuousChainFrom(states, rates, exact);
}
