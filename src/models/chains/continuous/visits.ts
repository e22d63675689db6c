// Reads states that were seen at uneven times.
import { checkList, isList, isRecord } from "../../../checks/arguments";
import { fail, plural, quote } from "../../../checks/errors";
import { placesOf, stateFinder } from "../../../checks/names";
import { IgnoredMembers } from "../../data/ignored";
import { readTime, type Time } from "../../data/times";
import { weightOf, type Weighted } from "../../data/weights";

/** States seen at uneven times. `times` is required: it is optional here only so that a table's sequences fit. */
export interface TimedSequence<S> extends Weighted {
  /** Numbers in any one unit, or ISO dates, which count in days. */
  readonly times?: ArrayLike<number | string | null>;
  /** A null is skipped. */
  readonly observations: ArrayLike<S | null>;
}

export interface Visit<S> {
  readonly state: S;
  readonly time: number;
  /** That of its sequence. */
  readonly weight: number;
  /** Where it is in the data, for a message. */
  place(noun?: string): string;
}

export interface Panel<S> {
  /** Each sequence's visits, without those whose state is missing. */
  readonly visits: Visit<S>[][];
  readonly inDays: boolean;
  readonly warnings: string[];
}

export function readPanel<S extends string>(data: readonly TimedSequence<S>[]): Panel<S> {
  checkList("data", data);
  const ignored = new IgnoredMembers("sequence", ["times", "observations", "weight"]);
  let form: Time["form"] | undefined;
  const visits = Array.from(data, (sequence, n) => {
    const { name, times, observations } = readSequence(sequence, n);
    ignored.note(sequence);
    const weight = weightOf(sequence, name);
    if (weight === 0) return [];
    const seen: Visit<S>[] = [];
    let last: { given: unknown; value: number } | undefined;
    Array.from(observations).forEach((state, t) => {
      const [given, place] = [times[t], (noun = "state"): string => `${name}, ${noun} ${t}`];
      // A table fills a gap with null for both.
      if (state === null && given === null) return;
      const time = readTime(given, () => place("time"));
      if (time.form !== (form ??= time.form))
        fail(`${place("time")} is the ${time.form} ${quote(given)}, but the data's first time is a ${form}`);
      if (last && time.value <= last.value)
        refuseOrder(place("time"), given, last.given, time.value === last.value);
      if (seen.length > 0 && time.value - seen[0].time === Infinity)
        fail(`${place("time")} is too far from the first for a number to hold the gap`);
      last = { given, value: time.value };
      if (typeof state === "string") seen.push({ state, time: time.value, weight, place });
      else if (state !== null) fail(`${place()} is ${quote(state)}; a state is a string, or null if missing`);
    });
    return seen;
  });
  if (visits.every(({ length }) => length < 2))
    fail("no sequence has two observed states, so the data says nothing of how they change");
  return { visits, inDays: form !== "number", warnings: ignored.warnings() };
}

function readSequence<S>(
  sequence: TimedSequence<S>,
  n: number,
): Required<Omit<TimedSequence<S>, "weight">> & { name: string } {
  if (!isRecord(sequence) || !isList(sequence.observations))
    fail(`sequence ${n} is ${quote(sequence)}; it must be { times, observations }`);
  const { times, observations, id } = sequence as TimedSequence<S> & { id?: unknown };
  const name = id === undefined ? `sequence ${n}` : `sequence ${n} (id ${quote(id)})`;
  if (times === undefined) fail(`${name} has no times. If it comes from a table, name their column as time.`);
  checkList(`${name}: times`, times);
  if (times.length !== observations.length)
    fail(`${name} has ${plural(observations.length, "observation")}, but ${plural(times.length, "time")}`);
  return { name, times, observations };
}

function refuseOrder(place: string, time: unknown, earlier: unknown, isRepeat: boolean): never {
  return fail(
    isRepeat
      ? `${place} is ${quote(time)}, the same as the time before it. Keep one observation for each time.`
      : `${place} is ${quote(time)}, which is earlier than the time before it (${quote(earlier)}). Sort each sequence by time.`,
  );
}

/** For each state, whether the option of that name lists it. */
export function listedStates(
  option: string,
  listed: readonly string[] = [],
  states: readonly string[],
): boolean[] {
  checkList(option, listed);
  const stateIndex = stateFinder(states);
  listed.forEach((state, k) => stateIndex(state, `${option} state`, k));
  return states.map((state) => listed.includes(state));
}

/** Finds a visit's state among `states`. */
export function visitFinder(states: readonly string[]): (visit: Visit<string>) => number {
  const [places, stateIndex] = [placesOf(states), stateFinder(states)];
  return ({ state, place }) => places.get(state) ?? stateIndex(state, place());
}
