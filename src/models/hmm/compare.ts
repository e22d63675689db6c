import { checkCount, checkList } from "../../checks/arguments";
import { fail } from "../../checks/errors";
import type { Sequence } from "../sequences";
import { fitHmm, type HmmFit } from "./fit";
import type { FromData, HmmOptions } from "./options";

/** One fit for each number of states, side by side. */
export interface HmmComparison<X> {
  /** One row for each number of states. */
  readonly table: readonly {
    states: number;
    logLikelihood: number;
    parameters: number;
    aic: number;
    bic: number;
    stopped: string;
    warnings: number;
  }[];
  readonly fits: readonly HmmFit<string, X>[];
  /** The fit with the lowest BIC. */
  readonly best: HmmFit<string, X>;
}

/** Fits an HMM for each number of `states`, and compares them by AIC and BIC. It takes `fitHmm`'s other options. */
export async function compareHmms<X>(
  data: readonly Sequence<X | null, string>[],
  options: HmmOptions & Omit<FromData<string>, "states"> & { states: readonly number[] },
): Promise<HmmComparison<X>> {
  checkList("states", options?.states);
  if (options.states.length === 0)
    fail("states is empty; list the numbers of states to try, as in [1, 2, 3]");
  for (const count of options.states) checkCount("a number of states", count, 1);
  const fits: HmmFit<string, X>[] = [];
  for (const states of options.states) fits.push(await fitHmm<string, X>(data, { ...options, states }));
  const table = fits.map(({ model, logLikelihood, parameterCount, aic, bic, stopped, warnings }) => ({
    states: model.states.length,
    logLikelihood,
    parameters: parameterCount,
    aic,
    bic,
    stopped,
    warnings: warnings.length,
  }));
  return { table, fits, best: fits.reduce((best, fit) => (fit.bic < best.bic ? fit : best)) };
}
