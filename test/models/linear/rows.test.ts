import { expect, test } from "vitest";
import { range } from "../../../src/numerics/arrays";
import { Workspace } from "../../../src/simd/workspace";
import { total } from "../../support/numbers";

test.each([
  ["with values", [2, -3, 5, 7]],
  ["without", undefined],
])("rows of every width are gathered and scattered as plain sums would be, %s", (_, values) => {
  const space = new Workspace();
  for (const size of range(40).map((k) => k + 1)) {
    // The first position has three entries, two of which overlap; the second has none, and the third one.
    const [owners, places] = [
      [0, 0, 0, 2],
      [1, size + 3, 2, size + 3],
    ];
    const weights = space.floatsOf(range(2 * size + 5).map((w) => w * w + 1));
    const [table, gradient] = [space.floats(3 * size), space.floats(weights.length)];
    const entries = [
      space.integersOf([0, 3, 3, 4]).byteOffset,
      space.integersOf(places).byteOffset,
      values ? space.floatsOf(values).byteOffset : 0,
    ];
    const overEntries = (term) =>
      total(places.map((place, k) => (values?.[k] ?? 1) * term(place, owners[k])));

    space.kernels.gatherRows(table.byteOffset, size, 0, 3, ...entries, weights.byteOffset);
    expect([...table]).toEqual(
      range(3).flatMap((t) =>
        range(size).map((j) => overEntries((place, owner) => (owner === t ? weights[place + j] : 0))),
      ),
    );
    space.kernels.scatterRows(table.byteOffset, size, 0, 3, ...entries, gradient.byteOffset);
    expect([...gradient]).toEqual(
      range(gradient.length).map((w) =>
        overEntries((place, t) => (w >= place && w < place + size ? table[t * size + w - place] : 0)),
      ),
    );
  }
});
