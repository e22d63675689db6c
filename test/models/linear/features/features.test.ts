import { expect, test } from "vitest";
import { featuresOf, lagged } from "../../../../src";

test("templates read offsets and conjunctions, and give nothing outside the sequence", () => {
  const tokens = [
    { form: "Red", pos: "A" },
    { form: "owls", pos: "N" },
  ];
  expect(
    featuresOf(tokens, [
      "first",
      "last",
      [
        { field: "pos", at: -1 },
        { lower: true, suffix: 1 },
      ],
      { test: "title" },
    ]),
  ).toEqual([
    ["first", "form.title"],
    ["last", "pos[-1]=A & form.lower.suffix1=s"],
  ]);
});

test("text is cut by characters, and shaped in any script", () => {
  expect(featuresOf(["😀𠀀a😀"], [{ prefix: 2 }, { suffix: 1 }])).toEqual([
    ["form.prefix2=😀𠀀", "form.suffix1=😀"],
  ]);
  expect(featuresOf(["McCoy-22", "2024년에"], [{ shape: true }])).toEqual([
    ["form.shape=XxXx-9"],
    ["form.shape=9o"],
  ]);
});

test("lagged looks back, and skips what touches a gap", () => {
  expect(lagged(["a", "b", "c", null, "d", "e", "f"], { lags: 2, extra: (t) => ({ t }) })).toEqual([
    { features: { lag1: "b", lag2: "a", t: 2 }, label: "c", position: 2 },
    { features: { lag1: "e", lag2: "d", t: 6 }, label: "f", position: 6 },
  ]);
});
