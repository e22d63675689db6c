// Training data as numbers. It is read once, so a generator can stream it.
import { checkList, checkNotNegative, isRecord } from "../../checks/arguments";
import { fail, plural, quote, within } from "../../checks/errors";
import { MOST_STATES, placesOf } from "../../checks/names";
import { NamedFeatures, type Dictionary, type Features } from "../../features/dictionary";
import { Rows } from "../../features/rows";
import { iob1Warnings } from "../../trellis";
import { ignoredInExamples, ignoredInSequences } from "../ignored";
import { checkIterable, checkSequence, evenStepsCheck, type Sequence } from "../sequences";

/** One case for a classifier to learn from. */
export interface Example<S> {
  readonly features: Features;
  readonly label: S;
}

export interface ExampleWeights {
  /** How many times each example counts. It need not be whole, and 0 leaves the example out. */
  weights?: ArrayLike<number>;
}

export interface Dataset {
  readonly dictionary: Dictionary;
  /** Any that were given, and then the others as they first appear. */
  readonly states: readonly string[];
  readonly rows: Rows;
  /** Each position's state, or −1 where it is unknown. */
  readonly gold: readonly number[];
  /** Of a classifier's examples, if they don't all count once. Each is above 0. */
  readonly weights?: readonly number[];
  /** Where each sequence starts, and where the last one ends. */
  readonly bounds: readonly number[];
  readonly warnings: readonly string[];
}

function numberState(places: Map<string, number>, state: string): number {
  if (!places.has(state)) places.set(state, places.size);
  if (places.size > MOST_STATES)
    fail(`the data has over ${MOST_STATES} different labels, which is the limit. Is this the right column?`);
  return places.get(state) as number;
}

export function checkExample(example: unknown, n: number, type: string): void {
  if (!isRecord(example)) fail(`example ${n} is ${quote(example)}; it must be { features, label }`);
  const { label } = example;
  if (typeof label !== type || (type === "number" && !Number.isFinite(label)))
    fail(`example ${n} has the label ${quote(label)}; it must be a ${type}`);
}

export function readExamples(
  data: Iterable<Example<unknown>>,
  type: "string" | "boolean",
  given: readonly string[] = [],
  weights?: ArrayLike<number>,
): Dataset {
  const counts = weights === undefined ? undefined : readWeights(weights);
  checkIterable("data", data, "examples, each { features, label }");
  const [dictionary, rows, places] = [new NamedFeatures(), new Rows(), placesOf(given)];
  const gold: number[] = [];
  const ignored = ignoredInExamples();
  let n = -1;
  for (const example of data) {
    checkExample(example, ++n, type);
    ignored.note(example);
    if (counts?.[n] === 0) continue;
    dictionary.encodeOne(example.features, rows, true, `example ${n}: `);
    gold.push(numberState(places, String(example.label)));
  }
  if (counts && counts.length !== n + 1)
    fail(`there are ${plural(counts.length, "weight")} for ${plural(n + 1, "example")}`);
  if (n >= 0 && gold.length === 0) fail("every weight is 0, so there is nothing to learn from");
  if (gold.length === 0) fail("the data holds no examples to learn from");
  return {
    dictionary,
    states: Object.freeze([...places.keys()]),
    rows,
    gold,
    weights: counts?.filter((count) => count > 0),
    bounds: [0, gold.length],
    warnings: ignored.warnings(),
  };
}

function readWeights(weights: ArrayLike<number>): number[] {
  checkList("weights", weights);
  return Array.from(weights, (weight, n) => {
    checkNotNegative(`weight ${n}`, weight);
    return weight;
  });
}

export function readLabelled(
  data: Iterable<Sequence<unknown, string>>,
  dictionary: Dictionary,
  given: readonly string[],
  mayLack: boolean,
): Dataset {
  checkIterable("data", data, "sequences, each { observations, states }");
  const [rows, places] = [new Rows(), placesOf(given)];
  const gold: number[] = [];
  const bounds = [0];
  const ignored = ignoredInSequences();
  const checkEvenSteps = evenStepsCheck();
  for (const sequence of data) {
    const n = bounds.length - 1;
    checkSequence(sequence, n);
    checkEvenSteps(sequence, n);
    ignored.note(sequence);
    checkList(`sequence ${n}: states`, sequence.states);
    within(`sequence ${n}`, () => dictionary.encode(sequence.observations, rows, true));
    sequence.states?.forEach((state, t) => {
      if (state === null && !mayLack)
        fail(
          `sequence ${n} has no state at position ${t}. Only fitCrf and fitHmm learn from partly labelled data.`,
        );
      gold.push(state === null ? -1 : numberState(places, state));
    });
    bounds.push(gold.length);
  }
  if (!gold.some((state) => state >= 0)) fail("the data holds no labelled observations to learn from");
  const states = Object.freeze([...places.keys()]);
  const labels = (): (string | null)[][] =>
    bounds.slice(1).map((end, n) => gold.slice(bounds[n], end).map((j) => states[j] ?? null));
  const warnings = [...ignored.warnings(), ...iob1Warnings(states, labels)];
  return { dictionary, states, rows, gold, bounds, warnings };
}
