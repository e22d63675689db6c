import { checkChoice, checkOptions } from "../checks/arguments";
import { fail, plural } from "../checks/errors";
import { checkNames } from "../checks/names";
import { range, sum } from "../numerics/arrays";
import { USUAL_MISSING } from "./cells";
import { findColumn, placeOf, type Grid } from "./columns";
import type { DateOrder } from "./dates";
import { checkOneDay, readClock, stepsMissing, type Clock, type TimeAs } from "./clock";
import { withSpellings } from "../formats/csv/options";
import { withOrigin } from "./origins";
import { recordReader, type TableColumns } from "./records";
import { parseLabels, parseNumbers } from "./values";

export interface SequenceOptions {
  /** The column of known states. */
  states?: string;
  /** The column that tells the sequences apart. Without it, the table is one sequence. */
  id?: string;
  /** The column of numbers or dates to order by. Without it, rows stay in the file's order. */
  time?: string;
  /** How to read times such as 202311 or 2023.10. By default they are dates where that is plain. */
  timeAs?: TimeAs;
  /** As for `dates`. */
  dateOrder?: DateOrder;
  /** Where time is uneven: "fill" with nulls, "split", or take rows as steps and "ignore" or "warn" of it. */
  gaps?: "warn" | "fill" | "split" | "ignore";
  /** As for `labels`. */
  exact?: boolean;
}

/** The rows of one ID, in order of time. It can be passed to `fitHmm` as it is. */
export interface TableSequence<X> {
  readonly id?: string;
  /** A vector is null if any of its numbers is missing. */
  readonly observations: (X | null)[];
  readonly states?: (string | null)[];
  /** Null where a gap was filled. */
  readonly times?: (number | string | null)[];
  /** Lets a model in steps take uneven times. */
  readonly gaps?: "ignore";
}

type Source = {
  numbers?: string | readonly string[];
  labels?: string;
  streams?: TableColumns;
  covariates?: TableColumns;
};
/** Rows of the table in order, with −1 for a step that has none. */
type Run = number[];

const MOST_FILLED = 10_000_000;

export function readSequences(grid: Grid, options: SequenceOptions & Source): TableSequence<unknown>[] {
  checkOptions("sequences", options, [
    "numbers",
    "labels",
    "streams",
    "covariates",
    "states",
    "id",
    "time",
    "timeAs",
    "dateOrder",
    "gaps",
    "exact",
  ]);
  const { gaps, exact = false } = options;
  if (gaps !== undefined) checkChoice("gaps", gaps, ["warn", "fill", "split", "ignore"]);
  const observationAt = observationReader(grid, options, exact);
  const covariatesAt =
    options.covariates === undefined
      ? undefined
      : recordReader(grid, "covariates", options.covariates, exact);
  const [states, ids] = [options.states, options.id].map((name) =>
    name === undefined ? undefined : parseLabels(findColumn(grid, name), exact),
  );
  if (ids?.includes(null)) refuseId(grid, options.id as string, ids.indexOf(null));
  const groups = new Map<unknown, Run>();
  for (const row of range(grid.lines.length))
    (groups.get(ids?.[row]) ?? (groups.set(ids?.[row], []).get(ids?.[row]) as Run)).push(row);
  const clock = options.time === undefined ? undefined : readClock(findColumn(grid, options.time), options);
  const runs = clock ? inTime([...groups.values()], clock, gaps, grid) : [...groups.values()];
  const along = <V>(run: Run, values: readonly V[]): (V | null)[] =>
    run.map((row) => (row < 0 ? null : values[row]));
  const sequenceOf = (run: Run): TableSequence<unknown> => ({
    ...(ids && { id: ids[run[0]] as string }),
    observations: run.map(observationAt),
    ...(covariatesAt && { covariates: run.map(covariatesAt) }),
    ...(states && { states: along(run, states) }),
    ...(clock && { times: along(run, clock.times) }),
    ...(clock && (gaps === "ignore" || gaps === "warn") && { gaps: "ignore" as const }),
  });
  const labels = labelColumns(grid, options);
  const column = options.numbers ?? options.labels;
  return runs.map((rows) => {
    const sequence = sequenceOf(rows);
    const observed = typeof column === "string" ? { values: sequence.observations, column } : undefined;
    return withOrigin(sequence, { grid, rows, labels, observed });
  });
}

function labelColumns(
  grid: Grid,
  { id, states, labels, streams, covariates }: SequenceOptions & Source,
): string[] {
  return [id, states, labels, ...(streams?.labels ?? []), ...(covariates?.labels ?? [])]
    .filter((name) => name !== undefined)
    .map((name) => findColumn(grid, name).name);
}

function refuseId(grid: Grid, name: string, row: number): never {
  const column = findColumn(grid, name);
  const cell = column.cells[row];
  const others = (column.format.missing ?? USUAL_MISSING).filter((spelling) => spelling !== cell);
  const hint = cell === "" ? "" : `. If it is an ID, pass ${withSpellings(column.format, others)}.`;
  return column.refuse(row, `is missing, and every row needs its ID${hint}`);
}

function observationReader(grid: Grid, source: Source, exact: boolean): (row: number) => unknown {
  const { numbers, labels, streams } = source;
  if ([numbers, labels, streams].filter((each) => each !== undefined).length !== 1)
    fail(
      'sequences needs the observations\' column as either numbers or labels, as in { numbers: "flow" }, or several as streams, as in { streams: { numbers: ["time"], labels: ["answer"] } }',
    );
  if (streams !== undefined) return recordReader(grid, "streams", streams, exact);
  const observations = readObservations(grid, source, exact);
  return (row) => (row < 0 ? null : observations[row]);
}

function readObservations(grid: Grid, { numbers, labels }: Source, exact: boolean): unknown[] {
  if (numbers === undefined) return parseLabels(findColumn(grid, labels as string), exact);
  if (typeof numbers === "string") return parseNumbers(findColumn(grid, numbers));
  const columns = checkNames("numbers", numbers).map((name) => parseNumbers(findColumn(grid, name)));
  return columns[0]
    .map((_, row) => columns.map((column) => column[row]))
    .map((vector) => (vector.includes(null) ? null : vector));
}

function inTime(groups: Run[], clock: Clock, gaps: SequenceOptions["gaps"], grid: Grid): Run[] {
  const { path, lines } = grid;
  if (clock.lacksDays) for (const run of groups) checkOneDay(run, clock);
  for (const run of groups) run.sort((a, b) => clock.ticks[a] - clock.ticks[b]);
  const missing = stepsMissing(groups, clock, grid);
  const after = range(lines.length).filter((row) => missing[row] !== 0);
  if (after.length === 0) return groups;
  if (clock.doubt) clock.column.refuse(after[0], clock.doubt);
  if (gaps === "warn")
    console.warn(
      `${path} has ${plural(after.length, "gap")} in time. The first is before ${placeOf(grid, after[0])} (${clock.times[after[0]]}). A model in steps will take the two sides for neighbours.`,
    );
  if (gaps === "fill") return filled(groups, missing, clock, path);
  return gaps === "split" ? groups.flatMap((run) => split(run, missing)) : groups;
}

function filled(groups: Run[], missing: readonly number[], { column }: Clock, path: string): Run[] {
  const offGrid = missing.findIndex(Number.isNaN);
  if (offGrid >= 0)
    column.refuse(
      offGrid,
      'is not a whole number of the usual steps after the time before it, so nulls can\'t make the steps equal. Pass gaps: "split" to cut there, or "ignore" if each row is one step.',
    );
  if (sum(missing) > MOST_FILLED)
    fail(
      `filling the gaps in ${path} would add ${plural(sum(missing), "step")}, and the limit is ${MOST_FILLED.toLocaleString("en")}`,
    );
  return groups.map((run) => run.flatMap((row) => [...new Array<number>(missing[row]).fill(-1), row]));
}

function split(run: Run, missing: readonly number[]): Run[] {
  const cuts = range(run.length).filter((k) => k === 0 || missing[run[k]] !== 0);
  return cuts.map((cut, k) => run.slice(cut, cuts[k + 1]));
}
