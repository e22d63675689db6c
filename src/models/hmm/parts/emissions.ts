// Emissions as a part: a family of distributions, and a member of it for each state.
import { isFamily, type Family, type Sample } from "../../../distributions/family";
import { scoreProducts, totalScore } from "../../../distributions/likelihood";
import { LOG_EFFECT, SHARES, type Parameter } from "../../../fitting/parameters";
import { picked, sum, zeros } from "../../../numerics/arrays";
import type { Batch } from "../emissions/batch";
import type { EmissionArrays } from "../emissions/emissions";
import type { Derivatives, Evidence, Named, Part, Predictor, Tally } from "./part";
import { rowDerivatives } from "./rows";
import { hasTies, isRound, isShared, pooled, poolsExactly, type Ties } from "./ties";

export interface Emitting extends EmissionArrays, Pick<Part, "terms"> {
  readonly batch: Batch;
}

export interface EmissionPart extends Part<EmissionPart>, Emitting {
  readonly ties: Ties;
  withMembers(members: readonly unknown[]): EmissionPart;
  /** The nearest emissions that keep to the ties. Each state counts by its weight. */
  tied(weights?: readonly number[]): EmissionPart;
  /** The observations, each weighted for state j by γₜ(j). */
  samples(evidence: Evidence): Tally<Sample<unknown>[]>;
}

export function emissionPart({ family, parameters, batch, terms }: Emitting, ties: Ties): EmissionPart {
  const withMembers = (members: readonly unknown[]): EmissionPart =>
    emissionPart({ family, parameters: members, batch, terms }, ties);
  const part: EmissionPart = {
    family,
    parameters,
    batch,
    ties,
    withMembers,
    terms,
    mStep: "exact",
    named: () => [],
    withValues: () => part,
    inOrder: (order) => withMembers(picked(parameters, order)),
    tied: (weights = parameters.map(() => 1)) =>
      hasTies(ties) ? withMembers(pooled(family as Family, parameters, weights, ties)) : part,
    samples({ sequences }) {
      const { add, all } = batch.samples(parameters.length);
      return { add: (n, gamma) => add(sequences[n].emitted, gamma), result: all };
    },
    update({ sequences, pseudocount }) {
      const statistics = batch.statistics(parameters);
      return {
        add: (n, gamma) => statistics.add(sequences[n].emitted, gamma),
        result: () => withMembers(statistics.fit(pseudocount)).tied(statistics.weights()),
      };
    },
  };
  // Words, and the user's own emissions, can be updated but have no derivatives.
  return isFamily(family)
    ? Object.assign(part, withDerivatives(part, family))
    : Object.assign(part, { countFree: () => family.countFree(parameters) });
}

function withDerivatives(part: EmissionPart, family: Family): Partial<EmissionPart> {
  const { parameters: members, ties, withMembers } = part;
  function overSamples<R>(evidence: Evidence, f: (sample: Sample<unknown>, j: number) => R): Tally<R[]> {
    const { add, result } = part.samples(evidence);
    return { add, result: (counts) => result(counts).map(f) };
  }
  const namedIn = (state: number, states: readonly string[]): Named[] =>
    family.parameters(members[state]).map((parameter, k) => named(parameter, k, state, states, ties));
  return {
    mStep: hasTies(ties) && !poolsExactly(family, ties) ? "rough" : family.hasClosedForm ? "exact" : "uphill",
    named: (states) => members.flatMap((_, state) => namedIn(state, states)),
    withValues(values) {
      const each = values.length / members.length;
      return withMembers(members.map((_, j) => family.withValues(values.slice(j * each, (j + 1) * each))));
    },
    derivatives: (evidence) =>
      overSamples(evidence, (sample, j) => derivatives(family, members[j], sample, evidence.pseudocount)),
    ...(family.inputs && {
      measuredFrom: (origin) => withMembers(members.map((p) => measuredFrom(family, p, origin))),
      predictors(states, evidence) {
        const { add, result } = overSamples(evidence, (sample, j) =>
          hasTies(ties) ? [] : predictors(namedIn(j, states), family.score(members[j]), sample),
        );
        return { add, result: (counts) => result(counts).flat() };
      },
    }),
  };
}

function named(parameter: Parameter, k: number, state: number, states: readonly string[], ties: Ties): Named {
  const [isCommon, round] = [isShared(parameter, ties), isRound(parameter, ties)];
  const labels = parameter.labels.map(
    (label) => `${isCommon ? "all states" : states[state]}: ${round ? label.replace(/\[\d+\]$/, "") : label}`,
  );
  return { ...parameter, labels, state, isRound: round, key: `emissions ${isCommon ? "" : state} ${k}` };
}

function derivatives(family: Family, p: unknown, sample: Sample<unknown>, pseudocount: number): Derivatives {
  const prior = family.parameters(p).flatMap(({ domain, values }) => {
    const none = zeros(values.length);
    return domain === SHARES ? rowDerivatives(values, none, pseudocount).gradient : none;
  });
  return {
    gradient: totalScore(family, p, sample).map((slope, k) => slope + prior[k]),
    information: () => scoreProducts(family, p, sample),
  };
}

/** Each intercept, with the slopes that follow it in the list. */
function linearGroups<P extends Parameter>(all: readonly P[]): P[][] {
  return all.flatMap((first, k) => {
    const end = all.findIndex(({ role }, other) => other > k && role !== "slope");
    return first.role === "centre" ? [all.slice(k, end < 0 ? undefined : end)] : [];
  });
}

/** a + b z = (a + b c) + b (z − c) */
function measuredFrom(family: Family, p: unknown, origin: (name: string) => number): unknown {
  const all = family.parameters(p).map((parameter) => ({ ...parameter, values: [...parameter.values] }));
  for (const [intercept, ...slopes] of linearGroups(all))
    for (const { covariate, values } of slopes)
      if (covariate !== undefined) intercept.values[0] += values[0] * origin(covariate);
  return family.withValues(all.map(({ values }) => values));
}

/** The score of a predictor's coefficients is s · z, where s is that of its intercept, and s² estimates the information. */
function predictors(
  own: readonly Named[],
  score: (x: unknown, inputs: unknown) => number[],
  { values, weights, inputs }: Sample<unknown>,
): Predictor[] {
  const groups = linearGroups(own).filter(([{ domain }]) => domain === LOG_EFFECT);
  const scores =
    groups.length === 0 ? [] : values.map((x, t) => (weights[t] > 0 ? score(x, inputs?.[t]) : []));
  return groups.map((group) => {
    const labels = group.flatMap((each) => each.labels);
    const first = sum(own.slice(0, own.indexOf(group[0])).map((each) => each.values.length));
    const rows = scores.flatMap((each, t) => {
      const [s, products] = [each[first], each.slice(first, first + labels.length)];
      return s ? { z: products.map((product) => product / s), information: weights[t] * s ** 2 } : [];
    });
    return { labels, rows };
  });
}
