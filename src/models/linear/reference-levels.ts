// If every example has one level of a text feature, the levels add up to the intercept's 1, and no weights are
// best. So, as in R, the first level in sorted order is the reference: it keeps a weight of 0, and the others are relative to it.
import type { NamedFeatures } from "./features/dictionary";
import { Rows } from "./features/rows";
import { sum, zeros } from "../../numerics/arrays";
import type { Dataset } from "./dataset";

export function referenceLevels({ dictionary, rows }: Dataset): Set<number> {
  const counts = zeros(dictionary.size);
  for (let k = 0; k < rows.count; k++) counts[rows.ids[k]]++;
  const complete = [...(dictionary as NamedFeatures).levels.values()].filter(
    (levels) => sum(levels.map((f) => counts[f])) === rows.length,
  );
  const names = dictionary.keys();
  return new Set(complete.map((levels) => levels.reduce((f, g) => (names[g] < names[f] ? g : f))));
}

/** A feature that never fires has no gradient, so its weight stays 0. */
export function withoutFeatures(data: Dataset, features: ReadonlySet<number>): Dataset {
  if (features.size === 0) return data;
  const { starts, ids, values, length } = data.rows;
  const rows = new Rows();
  for (let t = 0; t < length; t++) {
    for (let k = starts[t]; k < starts[t + 1]; k++) if (!features.has(ids[k])) rows.add(ids[k], values?.[k]);
    rows.endRow();
  }
  return { ...data, rows };
}
