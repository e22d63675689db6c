// What an HMM's likelihood is of, and what may vary in it, for the test of nested fits.
import { isFamily, type Form } from "../../distributions/family";
import { fingerprint, type Description, type Term } from "../../fitting/description";
import { once } from "../../numerics/once";
import { covariateNames } from "./covariates";
import type { Run } from "./emissions/batch";
import { parametersOf } from "./parameters";
import type { HmmArrays } from "./scores";
import type { Data, Task } from "./task";
import { isRound, isShared } from "./ties";

/** The covariates are read at once, since the user may change them. The rest waits until it is asked for. */
export function describeHmm(data: Data, blank: HmmArrays, task: Task): () => Description {
  const ofCovariate = new Map(
    covariateNames(blank).map((name) => [
      name,
      fingerprint(
        data.map(({ covariates = [], weight = 1 }) => ({
          value: covariates.map((record) => record?.[name]),
          weight,
        })),
      ),
    ]),
  );
  return once(() => ({
    form: {
      model: "HMM",
      emissions: isFamily(blank.family) ? familyIn(blank.family.form) : (blank.family.name ?? "your own"),
      pseudocount: String(task.pseudocount),
    },
    data: fingerprint(
      task.sequences.flatMap(({ length, encoded, known = [] }, n) =>
        length === 0
          ? []
          : { value: [scored(encoded, blank), Array.from(known)], weight: task.weights?.[n] ?? 1 },
      ),
    ),
    terms: [...emissionTerms(blank, task, ofCovariate), ...chainTerms(blank, task, ofCovariate)],
    held: task.fixed.map((part) => ({
      name: part,
      fingerprint: fingerprint([{ value: valuesOf(part, blank), weight: 1 }]),
    })),
  }));
}

/** A mixture or a mass at zero holds the plain family only on its boundary, where χ² fails. */
function familyIn({ family, streams, mixture, zeros }: Form): string {
  if (streams)
    return streams
      .map(([name, part]) => `${name}: ${familyIn(part)}`)
      .sort()
      .join("; ");
  return `${mixture ? `${mixture} × ` : ""}${family}${zeros ? " with zeros" : ""}`;
}

/** The observations, with null for each that is missing or taken as given. */
function scored(encoded: unknown, { family }: HmmArrays): unknown[] {
  const { symbols, streams } = isFamily(family) ? family.form : ({} as Form);
  if (ArrayBuffer.isView(encoded))
    return Array.from(encoded as Float64Array, (x) => (symbols ? symbols[x] : x));
  const { values, inputs } = encoded as Run;
  if (!streams) return [...values];
  const part = (t: number, name: string, k: number): unknown =>
    values[t] && (inputs?.[t] as unknown[])[k] !== null ? (values[t] as Record<string, unknown>)[name] : null;
  return streams.map(([name], k) => [name, values.map((_, t) => part(t, name, k))]).sort();
}

function emissionTerms(blank: HmmArrays, task: Task, ofCovariate: ReadonlyMap<string, number>): Term[] {
  const first = parametersOf(blank, task).filter(({ state }) => state === 0);
  return first.flatMap((parameter) => {
    const covariate = [...ofCovariate.keys()].find((name) => parameter.name.endsWith(`slopes.${name}`));
    const labels = parameter.labels.slice(0, isRound(parameter, task.ties) ? 1 : undefined);
    const prefix = isShared(parameter, task.ties) ? "all states: " : `${task.states[0]}: `;
    // A plain family's centre is a regression's intercept, and a gamma's sd stands for its shape.
    const own = labels.map((label) =>
      label
        .slice(prefix.length)
        .replace(/\b(mean|meanLog|rate|intercept)$|P\(.*\)$|logit of .*: intercept$/, "centre")
        .replace(/shape$/, "sd"),
    );
    const names = isShared(parameter, task.ties)
      ? own
      : own.flatMap((name) => [name, `${name}, for each state`]);
    return names.map((name) => ({
      name,
      fingerprint: covariate === undefined ? undefined : ofCovariate.get(covariate),
    }));
  });
}

function chainTerms(
  { matrix, initial }: HmmArrays,
  { fixed, ties, terms = [] }: Task,
  ofCovariate: ReadonlyMap<string, number>,
): Term[] {
  const starts =
    fixed.includes("initial") || ties.isStationary
      ? []
      : initial.flatMap((p, j) => (p > 0 ? `a start in state ${j}` : []));
  if (fixed.includes("transitions")) return starts.map((name) => ({ name }));
  const steps = matrix.flatMap((row, i) => row.flatMap((p, j) => (p > 0 ? `the step ${i} → ${j}` : [])));
  const slopes = terms.map(({ name }) => ({
    name: `${name}, on the transitions`,
    fingerprint: ofCovariate.get(name),
  }));
  return [...[...starts, ...steps].map((name) => ({ name })), ...slopes];
}

function valuesOf(part: string, { initial, matrix, logits, family, parameters }: HmmArrays): unknown {
  return part === "initial"
    ? initial
    : part === "transitions"
      ? [matrix, logits]
      : parameters.map((p) => family.describe(p));
}
