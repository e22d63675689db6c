import { expect, test } from "vitest";
import { fitHmm, parseCsv } from "../../src";

const table = parseCsv(
  "elk,Day,Step,gait,water,season\nb,1,3,run,9,dry\na,2,NA,walk,0.5,wet\na,1,1.5,,0.25,dry\na,4,2,run,1,wet\nb,2,4,run,8,dry",
);
const streams = { numbers: ["step"], labels: ["gait"] };
const covariates = { numbers: ["water"], labels: ["season"] };
const ordered = { id: "elk", time: "day" };

test("streams and covariates become records in order of time, and a filled gap has nulls", () => {
  expect(table.sequences({ streams, covariates, ...ordered, gaps: "fill" })[1]).toEqual({
    id: "a",
    times: [1, 2, null, 4],
    observations: [
      { step: 1.5, gait: null },
      { step: null, gait: "walk" },
      { step: null, gait: null },
      { step: 2, gait: "run" },
    ],
    covariates: [
      { water: 0.25, season: "dry" },
      { water: 0.5, season: "wet" },
      { water: null, season: null },
      { water: 1, season: "wet" },
    ],
  });
});

test("covariates go with one column too, and are split with it", () => {
  const data = table.sequences({ numbers: "step", covariates, ...ordered, gaps: "split" });
  expect(data.map((each) => each.covariates.map(({ water }) => water))).toEqual([[9, 8], [0.25, 0.5], [1]]);
  expect(data.map((each) => each.observations)).toEqual([[3, 4], [1.5, null], [2]]);
});

test("a fit names the place of a covariate that a gap left missing", async () => {
  const data = table.sequences({ numbers: "step", covariates, ...ordered, gaps: "fill" });
  await expect(
    fitHmm(data, { states: 2, emissions: "gaussian", transitions: { covariates: ["water"] } }),
  ).rejects.toThrow('sequence 1, position 2: the covariate "water" is missing');
});

test.each([
  [{ streams, numbers: "step" }, "or several as streams"],
  [{ streams: ["step"] }, "streams takes an object with numbers, labels"],
  [{ streams: {} }, "streams is empty"],
  [{ streams: { numbers: "step" } }, "streams.numbers must be a list"],
  [{ streams, covariates: { numbers: ["water"], labels: ["water"] } }, 'covariates lists "water" twice'],
  [{ streams, covariates: { numbers: ["season"] } }, 'line 2, column "season"'],
])("%j is refused", (options, message) => expect(() => table.sequences(options)).toThrow(message));
