// A covariate far from 0, such as a year, is nearly a copy of the intercept, and the fit would lose its digits.
// So a fit measures it from its mean, c, and gives back the same model in the user's own terms:
//
//   a + b (z − c) = (a − b c) + b z
import { isRecord } from "../../../checks/arguments";
import { meanAndSd } from "../../../numerics/arrays";
import type { Data } from "../observed";
import { mapParts, type Parts } from "../parts";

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
  const centredRecord = <R extends Record<string, unknown>>(record: R): R => {
    const own = [...centres].filter(([name]) => Number.isFinite(record?.[name]));
    return own.length === 0
      ? record
      : { ...record, ...Object.fromEntries(own.map(([name, c]) => [name, Number(record[name]) - c])) };
  };
  return centres.size === 0
    ? data
    : data.map((each) => ({ ...each, covariates: each.covariates?.map(centredRecord) }));
}

/** The model for the centred data. */
export const centred = (model: Parts, centres: Centres): Parts => shifted(model, centres, 1);
export const uncentred = (model: Parts, centres: Centres): Parts => shifted(model, centres, -1);

function shifted(model: Parts, centres: Centres, sign: number): Parts {
  const origin = (name: string): number => sign * (centres.get(name) ?? 0);
  return centres.size === 0 ? model : mapParts(model, (part) => part.measuredFrom?.(origin));
}
