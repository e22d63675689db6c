// An HMM as a trellis, in which a path's weight is P(states, observations):
//
//   edge(i, j) = P(j | i)      node(t, j) = P(observation t | j), times P(j) at t = 0
import { checkList } from "../../checks/arguments";
import { mapWithin, within } from "../../checks/errors";
import { designRow, type Covariates } from "../../distributions/covariates";
import { once } from "../../numerics/once";
import { keepOnly, type ManyScores, type Scores } from "../../trellis";
import type { ChainArrays } from "../chains/steps/chain";
import { checkCovariates, covariateNames } from "./covariates";
import type { Batch } from "./emissions/batch";
import type { EmissionArrays } from "./emissions/emissions";
import { batchFor } from "./emissions/tuned";
import { designRows, logitEdges, matrixAt, type Logits } from "./transitions";

/** An HMM with its names taken off. */
export interface HmmArrays<X = unknown> extends ChainArrays, EmissionArrays<X> {
  /** If the transitions depend on covariates. Then `matrix` holds where those are 0. */
  readonly logits?: Logits;
}

/** The transitions into position t. */
export function stepMatrix(
  { matrix, logits }: HmmArrays,
  covariates: Covariates | undefined,
  t: number,
): number[][] {
  return logits
    ? matrixAt(
        logits,
        within(`position ${t}`, () => designRow(logits.terms, covariates?.[t])),
      )
    : matrix;
}

/** A sequence that a fit has checked once, and will score many times. */
export interface EncodedSequence {
  readonly length: number;
  readonly encoded: unknown;
  /** The transitions' covariates at each position. */
  readonly design?: readonly number[][];
  /** The place of each known state, or −1. */
  readonly known?: Int32Array;
}

/**
 * `part(from, to)` gives a run that holds those positions, and the position at which that run begins.
 * If several sequences lie end to end, `firsts` has the first position of each.
 */
type Scorer = (
  length: number,
  part: (from: number, to: number) => [encoded: unknown, start: number],
  design?: readonly number[][],
  firsts?: readonly number[],
) => Scores;

const ONE_SEQUENCE = [0];

function scorer({ initial, matrix, logits, family, parameters }: HmmArrays): Scorer {
  const batch = batchFor(family);
  const [writeLogs, writeChances] = [batch.logDensities(parameters), batch.densities?.(parameters)];
  const [size, logInitial] = [initial.length, initial.map(Math.log)];
  const edges = Float64Array.from(matrix.flat(), Math.log);
  return (length, part, design, firsts = ONE_SEQUENCE) => ({
    length,
    size,
    edges: logits && design ? logitEdges(logits, design) : edges,
    writeNodes(out, from, to) {
      const [encoded, start] = part(from, to);
      writeLogs(encoded, out, from - start, to - start);
      for (const t of firsts)
        for (let j = 0; from <= t && t < to && j < size; j++) out[(t - from) * size + j] += logInitial[j];
    },
    writeWeights:
      writeChances &&
      ((out, from, to) => {
        const [encoded, start] = part(from, to);
        writeChances(encoded, out, from - start, to - start);
        for (const t of firsts)
          for (let j = 0; from <= t && t < to && j < size; j++) out[(t - from) * size + j] *= initial[j];
      }),
  });
}

/** What all of a model's queries share. */
function prepare(
  model: HmmArrays,
): Pick<Batch, "encode" | "encodeJoined"> & { score: Scorer; needed: string[] } {
  const { encode, encodeJoined } = batchFor(model.family);
  return { score: scorer(model), encode, encodeJoined, needed: covariateNames(model) };
}

/** For a query. The observations are encoded only as they are asked for, so a long sequence can go by blocks. */
export function hmmScores<X>(
  model: HmmArrays<X>,
): (observations: ArrayLike<X | null>, covariates?: Covariates) => Scores {
  const prepared = once(() => prepare(model));
  return (observations, covariates) => {
    checkList("observations", observations);
    const { score, encode, needed } = prepared();
    const { length } = observations;
    checkCovariates(needed, covariates, length);
    let whole: unknown;
    return score(
      length,
      (from, to) =>
        whole === undefined && to - from < length
          ? [encode(observations, from, to, covariates), from]
          : [(whole ??= encode(observations, 0, length, covariates)), 0],
      model.logits && designRows(model.logits.terms, covariates ?? []),
    );
  };
}

/** Checks and encodes the sequences at once. */
export type ManyScorer<X> = (
  sequences: readonly { observations: ArrayLike<X | null>; covariates?: Covariates }[],
) => ManyScores;

/** For questions about many sequences. */
export function manyScorer<X>(model: HmmArrays<X>): ManyScorer<X> {
  const prepared = once(() => prepare(model));
  return (sequences) => {
    const { score, encode, encodeJoined, needed } = prepared();
    const starts = [0];
    const designs = mapWithin("sequence", sequences, ({ observations, covariates }) => {
      checkList("observations", observations);
      checkCovariates(needed, covariates, observations.length);
      starts.push(starts[starts.length - 1] + observations.length);
      return model.logits && designRows(model.logits.terms, covariates ?? []);
    });
    // One long run is much cheaper to make and to keep than thousands of short ones.
    const joined = encodeJoined?.(
      sequences.map(({ observations }) => observations),
      starts[sequences.length],
    );
    const runs = joined
      ? []
      : mapWithin("sequence", sequences, ({ observations, covariates }) =>
          encode(observations, 0, observations.length, covariates),
        );
    const one = (n: number): Scores =>
      score(starts[n + 1] - starts[n], () => (joined ? [joined, -starts[n]] : [runs[n], 0]), designs[n]);
    function together(first: number, last: number): Scores {
      const firsts: number[] = [];
      for (let n = first; n < last; n++)
        if (starts[n] < starts[n + 1]) firsts.push(starts[n] - starts[first]);
      return score(starts[last] - starts[first], () => [joined, -starts[first]], undefined, firsts);
    }
    return {
      size: model.initial.length,
      starts,
      one,
      together: joined && !model.logits ? together : undefined,
    };
  };
}

/** For a fit. Where a state is known, the others get weight 0. */
export function sequenceScores(model: HmmArrays, sequences: readonly EncodedSequence[]): Scores[] {
  const score = scorer(model);
  return sequences.map(({ length, encoded, design, known }) => {
    const scores = score(length, () => [encoded, 0], design);
    if (!known) return scores;
    const { size, edges } = scores;
    const writeNodes: Scores["writeNodes"] = (out, from, to) => {
      scores.writeNodes(out, from, to);
      for (let t = from; t < to; t++) if (known[t] >= 0) keepOnly(out, (t - from) * size, size, known[t]);
    };
    return { length, size, edges, writeNodes };
  });
}
