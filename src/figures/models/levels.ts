/** A regression's rows with each text feature's levels together, as in `size=large`, `size=small`. */
export function levelsTogether<R extends { readonly label?: string; readonly feature: string }>(
  rows: readonly R[],
): R[] {
  const groups = new Map<string, R[]>();
  for (const row of rows) {
    const key = JSON.stringify([row.label, String(row.feature).split("=")[0]]);
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      ?.push(row);
  }
  return [...groups.values()].flat();
}
