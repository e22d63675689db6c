// The `missing` option of `readCsv` and `tableOf`.
import { checkList, isRecord } from "../checks/arguments";
import { asCode, fail, quote } from "../checks/errors";
import { findColumn, type Column, type Table } from "./columns";

/** The spellings of a missing value: a list for every column, or lists by column, as in { level: ["999"] }. */
export type Missing = readonly string[] | Readonly<Record<string, readonly string[]>>;

export function checkMissing(missing: Missing): void {
  if (isRecord(missing)) for (const name in missing) checkSpellings(`missing.${name}`, missing[name]);
  else checkSpellings("missing", missing);
}

function checkSpellings(what: string, spellings: unknown): void {
  checkList(what, spellings);
  for (const spelling of spellings as unknown[])
    if (typeof spelling !== "string") fail(`${what} holds ${quote(spelling)}; write it as text, in quotes`);
}

/** The table with any spellings that were given column by column. */
export function withMissing(table: Table, missing?: Missing): Table {
  if (!isRecord(missing)) return table;
  const lists = Object.entries(missing as Record<string, readonly string[]>);
  const missingByColumn = new Map(lists.map(([name, list]) => [findColumn(table, name).name, [...list]]));
  const columns = table.columns.map(({ format, ...column }) => ({
    ...column,
    format: { ...format, missing: missingByColumn.get(column.name) ?? format.missing },
    missingByColumn,
  }));
  return { ...table, columns };
}

/** The option to pass, so that this column has these spellings. */
export function missingOption({ name, missingByColumn }: Column, spellings: readonly string[]): string {
  if (!missingByColumn) return `missing: ${asCode(spellings)}`;
  const lists = [...new Map(missingByColumn).set(name, spellings)];
  return `missing: { ${lists.map(([name, list]) => `${JSON.stringify(name)}: ${asCode(list)}`).join(", ")} }`;
}
