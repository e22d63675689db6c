import { deepStrictEqual } from "node:assert";
import { inspect } from "node:util";
import { expect, test } from "vitest";
import { recordTable } from "../../src/display/draw/tables";
import { uniformChain } from "../support/models";

test("states named by numbers keep their order, in a record that compares and prints as a plain one", () => {
  const distribution = uniformChain(["10", "2"]).after(1);
  expect(recordTable(distribution).text).toMatch(/^10 +2\n/);
  deepStrictEqual(distribution, { 2: 0.5, 10: 0.5 });
  expect(inspect(distribution)).toBe("{ '2': 0.5, '10': 0.5 }");
});
