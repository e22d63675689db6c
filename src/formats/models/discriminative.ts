// Models with weights, to and from their saved form.
import { fail } from "../../checks/errors";
import { checkNames } from "../../checks/names";
import { NamedFeatures, type FeatureKey } from "../../models/linear/features/dictionary";
import type { Field } from "../../models/linear/features/fields";
import { templateParts, readTemplates, type Template } from "../../models/linear/features/templates";
import { crfFrom } from "../../models/linear/crf";
import { linearFrom, linearOf, weightLists, type Linear } from "../../models/linear/linear";
import { dictionaryFrom } from "../../models/linear/taggers";
import { logisticFrom } from "../../models/linear/logistic";
import { maxEntFrom } from "../../models/linear/maxent";
import { memmFrom } from "../../models/linear/memm";
import { mlpFrom, type Mlp, type Network } from "../../models/mlp/mlp";
import type { SavedAs } from "./schema";
import { checkLength, checkMatrix } from "./shapes";

type SavedLinear = SavedAs<"crf">;

export function saveLinear(model: object): object {
  const linear = linearOf(model);
  const { states, dictionary } = linear;
  const lists = weightLists(linear);
  const [intercepts, start, ...transitions] = lists.slice(dictionary.size);
  return {
    states,
    templates: dictionary.templates,
    intercepts,
    start,
    transitions,
    features: dictionary.keys().map((key, f) => [key, lists[f]]),
    ...saveFields(dictionary.fields),
  };
}

function saveFields(fields?: readonly Field[]): object | undefined {
  return fields && { fields };
}

const MAKERS: Record<SavedLinear["kind"], (linear: Linear) => object> = {
  logistic: logisticFrom,
  maxEnt: maxEntFrom,
  memm: memmFrom,
  crf: crfFrom,
};

export function loadLinear(saved: SavedLinear): object {
  const { kind, features, intercepts, start, transitions } = saved;
  const states = checkNames("states", saved.states);
  const templates = saved.templates && readTemplates(saved.templates as Template[]);
  const keys = features.map(([key]) => key);
  const lists = [...features.map(([, pairs]) => pairs), intercepts, start, ...transitions];
  checkLength("transitions", transitions, states.length);
  checkKeys(keys, templates);
  checkParts(saved);
  if (
    lists.some(
      (pairs) =>
        new Set(pairs.map(([state]) => state).filter((state) => state < states.length)).size < pairs.length,
    )
  )
    fail("a list of weights repeats a state, or names one that doesn't exist");
  const dictionary = dictionaryFrom(templates, keys);
  if (dictionary instanceof NamedFeatures) dictionary.expect(saved.fields);
  return MAKERS[kind](linearFrom(states, dictionary, lists));
}

function checkKeys(keys: readonly FeatureKey[], templates?: readonly Template[]): void {
  const lengths = templates?.map((template) => templateParts(template).length + 1);
  const bad = keys.findIndex((key) => (typeof key === "string" ? lengths : lengths?.[key[0]] !== key.length));
  if (bad >= 0) fail(`the key of features.${bad} doesn't fit the templates`);
  if (new Set(keys.map((key) => JSON.stringify(key))).size < keys.length)
    fail("two features have the same key");
}

function checkParts({
  kind,
  states,
  templates,
  features,
  intercepts,
  start,
  transitions,
}: SavedLinear): void {
  const contexts = [start, ...transitions];
  const isClassifier = !templates && contexts.every((pairs) => pairs.length === 0);
  const fits = {
    logistic: () =>
      isClassifier &&
      states.length === 2 &&
      [intercepts, ...features.map(([, pairs]) => pairs)].every(
        (pairs) => pairs.length === 1 && pairs[0][0] === 1,
      ),
    maxEnt: () => isClassifier,
    memm: () => contexts.every((pairs) => pairs.length > 0),
    crf: () => intercepts.length + start.length === 0,
  };
  if (!fits[kind]()) fail(`its weights are not those of a ${kind} model`);
}

export function saveMlp({ head, labels, inputs, layers, fields }: Network): object {
  return { head, labels, inputs, layers, ...saveFields(fields) };
}

export function loadMlp({ head, labels, inputs, layers, fields }: SavedAs<"mlp">): Mlp {
  if (inputs.length > 0)
    checkNames(
      "inputs",
      inputs.map(({ feature }) => feature),
    );
  const outputs = head === "softmax" ? checkNames("labels", labels ?? []).length : 1;
  layers.forEach(({ weights, biases }, depth) =>
    checkMatrix(
      `layers.${depth}.weights`,
      weights,
      biases.length,
      (layers[depth - 1]?.biases ?? inputs).length,
    ),
  );
  checkLength("the last layer", layers.at(-1)?.biases ?? [], outputs);
  return mlpFrom({ head, inputs, layers, ...(labels && { labels }), ...(fields && { fields }) });
}
