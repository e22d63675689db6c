// A covariate far from 0, such as a year, is nearly a copy of the intercept, and the fit would lose its digits.
// So a fit measures it from its mean, c, and gives back the same model in the user's own terms:
//
//   a + b (z − c) = (a − b c) + b z
import { isRecord } from "../../checks/arguments";
import { columnNames } from "../../distributions/covariates";
import { isFamily } from "../../distributions/family";
import { dot, meanAndSd } from "../../numerics/arrays";
import type { Sequence } from "../data/sequences";
import type { HmmArrays } from "./scores";

import { matrixAt } from "./transitions";

type Data = readonly Sequence<unknown, string>[];

/** For each covariate that needs one. */
export type Centres = ReadonlyMap<string, number>;

export function centresOf(data: Data, names: readonly string[]): Centres {
  const records = data.flatMap(({ covariates }) =>
    Array.isArray(covariates) ? covariates.filter(isRecord) : [],
  );
  return new Map(
    names.flatMap((name) => {
      const { mean, sd } = meanAndSd(records.map((record) => record[name] as number).filter(Number.isFinite));
      return Math.abs(mean) > 10 * sd ? [[name, mean]] : [];
    }),
  );
}

export function centredData(data: Data, centres: Centres): Data {
  const centred = <R extends Record<string, unknown>>(record: R): R => {
    const own = [...centres].filter(([name]) => Number.isFinite(record?.[name]));
    return own.length === 0
      ? record
      : { ...record, ...Object.fromEntries(own.map(([name, c]) => [name, Number(record[name]) - c])) };
  };
  return centres.size === 0
    ? data
    : data.map((each) => ({ ...each, covariates: each.covariates?.map(centred) }));
}

/** With `sign` 1, the model for the centred data. With −1, the way back. */
export function shifted(model: HmmArrays, centres: Centres, sign: 1 | -1): HmmArrays {
  if (centres.size === 0) return model;
  const { family, logits } = model;
  const offset = (name: string): number => sign * (centres.get(name) ?? 0);
  const offsets = logits ? [1, ...columnNames(logits.terms).map(offset)] : [];
  const moved = logits && {
    ...logits,
    rows: logits.rows.map((row) => row.map((b) => b.with(0, dot(b, offsets)))),
  };
  const parameters = model.parameters.map((p) => {
    if (!isFamily(family) || !family.inputs) return p;
    const all = family.parameters(p).map(({ name, values }) => ({ name, values: [...values] }));
    // Slopes follow their intercept in the list.
    all.forEach(({ name, values }, k) => {
      const intercept = all.slice(0, k).findLast((other) => /(^|\.)intercept$/.test(other.name));
      const prefix = `${intercept?.name.slice(0, -"intercept".length)}slopes.`;
      if (intercept && name.startsWith(prefix))
        intercept.values[0] += values[0] * offset(name.slice(prefix.length));
    });
    return family.withValues(all.map(({ values }) => values));
  });
  return { ...model, parameters, ...(moved && { logits: moved, matrix: matrixAt(moved) }) };
}
