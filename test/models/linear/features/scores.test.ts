// Templates share their look-ups, and tag from rearranged weights. Here every feature is spelt out instead.
import fc from "fast-check";
import { expect, test } from "vitest";
import { featuresOf, fitCrf, fitMemm } from "../../../../src";

const part = fc.record({ field: fc.constantFrom("form", "pos"), at: fc.integer({ min: -3, max: 3 }) });
const templates = fc.uniqueArray(fc.array(part, { minLength: 1, maxLength: 3 }), {
  minLength: 1,
  maxLength: 6,
  selector: JSON.stringify,
});
const token = fc.record({
  form: fc.constantFrom(..."abcd"),
  pos: fc.constantFrom(..."NV"),
  tag: fc.constantFrom(..."XYZ"),
});
const sentence = fc.array(token, { minLength: 1, maxLength: 8 });

function speltOut(tokens, templates) {
  const name = ({ field, at }, t) => `${field}${at ? `[${at}]` : ""}=${tokens[t + at][field]}`;
  return tokens.map((_, t) => [
    ...(t === 0 ? ["first"] : []),
    ...templates
      .filter((parts) => parts.every(({ at }) => tokens[t + at]))
      .map((parts) => parts.map((each) => name(each, t)).join(" & ")),
  ]);
}

test("templates find the features that are spelt out", () => {
  fc.assert(
    fc.property(templates, sentence, (chosen, tokens) => {
      expect(featuresOf(tokens, ["first", ...chosen])).toEqual(speltOut(tokens, chosen));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ["CRF", fitCrf],
  ["MEMM", fitMemm],
])("a %s from templates tags as one from spelt-out features does", async (_, fit) => {
  const corpus = fc.array(sentence, { minLength: 6, maxLength: 10 });
  const property = fc.asyncProperty(templates, corpus, sentence, async (chosen, sentences, tokens) => {
    const dataOf = (read) =>
      sentences.map((each) => ({ observations: read(each), states: each.map(({ tag }) => tag) }));
    const options = { l2: 1, tolerance: 1e-12 };
    const ours = await fit(
      dataOf((each) => each),
      { ...options, templates: ["first", ...chosen] },
    );
    const plain = await fit(
      dataOf((each) => speltOut(each, chosen)),
      options,
    );
    const expected = plain.model.posterior(speltOut(tokens, chosen)).marginalArray();
    ours.model
      .posterior(tokens)
      .marginalArray()
      .forEach((p, k) => expect(p).toBeCloseTo(expected[k], 5));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
