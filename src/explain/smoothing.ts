import { plural } from "../checks/errors";
import type { Distribution, Known } from "../checks/probabilities";
import type { Hmm } from "../models/hmm/hmm";
import { swallows } from "../trellis";
import type { Derivation } from "./derivation";
import { withTrellis } from "./hmm-trellis";
import { backwardPass, forwardPass } from "./passes";
import { hmmSymbols, type ExplainHmmOptions } from "./symbols";
import { aligned, tex } from "./tex";
import { equation, tableOf, whatIsCut } from "./working";

/** Each state's probability at each position, given all the observations: γ = α β / P(W). */
export function smoothing<S extends string, X>(
  model: Hmm<S, X>,
  observations: ArrayLike<Known<X> | null>,
  options: ExplainHmmOptions = {},
): Derivation<Distribution<S>[]> {
  const { alpha, beta, gamma, state, observation } = hmmSymbols("explain.smoothing", options);
  return withTrellis(model, observations, (trellis) => {
    const { total, divide, of, log, notation } = trellis.arithmetic;
    // This throws the model's own error if the sequence is impossible.
    const value = model.posterior(observations).marginals();
    const [ahead, behind] = [forwardPass(trellis), backwardPass(trellis)];
    const likelihood = ahead.ending.value;
    const through = ahead.table.map((row, t) =>
      row.map((weight, j) => total.times(weight, behind.table[t][j])),
    );
    // Beside an outlier's score, the products are too coarse to divide.
    const shares = swallows(log(likelihood), trellis.length)
      ? value.map((each) => model.states.map((name) => of(each[name])))
      : through.map((row) => row.map((weight) => divide(weight, likelihood)));
    const adding = { terms: through[0].map((weight) => [weight]), factors: [], value: likelihood };
    return {
      kind: "derivation",
      title: `Smoothing ${plural(trellis.length, "observation")}`,
      value,
      cutShort: whatIsCut(trellis),
      steps: [
        {
          reason: `The forward pass gives $${alpha}_t(j)$: the probability of the observations up to position $t$, together with state $j$ there.`,
          tex: tableOf(trellis, alpha, ahead.table),
        },
        {
          reason: `The backward pass gives $${beta}_t(j)$: the probability of the observations after $t$, given state $j$ there.`,
          tex: tableOf(trellis, beta, behind.table),
        },
        {
          reason: `Given the state, what follows is independent of what came before. So multiply the tables, entry by entry, for $P(${state}_t = j, ${observation})$: every way in, times every way out.`,
          tex: tableOf(trellis, tex`${alpha} \, ${beta}`, through),
        },
        {
          reason:
            "Every path has one state at each position, so each position's products add up to the likelihood. Here is the first.",
          tex: aligned([
            `P(${observation}) ${equation(adding, notation([likelihood, ...through[0]]), ["", " +", ""])}`,
          ]),
        },
        {
          reason: tex`Divide each product by that, for $${gamma}_t(j) = P(${state}_t = j \mid ${observation})$.`,
          tex: tableOf(trellis, gamma, shares),
        },
      ],
    };
  });
}
