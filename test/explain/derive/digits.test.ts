import fc from "fast-check";
import { all, create } from "mathjs";
import { expect, test } from "vitest";
import * as digits from "../../../src/explain/derive/digits";
import { SEEDED } from "../../support/numbers";

const { bignumber } = create(all, { precision: 120 });
const real = fc
  .tuple(fc.double({ min: -10, max: 10, noNaN: true }), fc.integer({ min: -12, max: 8 }))
  .map(([x, k]) => Number(x.toFixed(9)) * 10 ** k);

/** Each works on our numbers, and on mathjs's own of 120 digits. */
const FORMULAS = [
  [(x) => digits.exp(x), (x) => x.exp()],
  [
    (x) => digits.log(digits.over(digits.exp(x), digits.plus(digits.digitsOf(1), digits.exp(x)))),
    (x) => x.minus(x.exp().plus(1).ln()),
  ],
  [(x) => digits.log(digits.exp(x)), (x) => x],
  [
    (x, y) => digits.log(digits.plus(digits.times(x, x), digits.exp(y))),
    (x, y) => x.times(x).plus(y.exp()).ln(),
  ],
  [
    (x, y) => digits.over(digits.exp(x), digits.plus(digits.exp(x), digits.exp(y))),
    (x, y) => x.exp().div(x.exp().plus(y.exp())),
  ],
];

test.each(FORMULAS)(
  "formula %# is within its bound of the true value, and the bound is tight",
  (ours, theirs) => {
    fc.assert(
      fc.property(real, real, (x, y) => {
        const { x: got, noise } = ours(digits.digitsOf(x), digits.digitsOf(y));
        const wanted = theirs(bignumber(String(x)), bignumber(String(y)));
        const error = wanted.minus(got.toString()).abs();
        expect(error.isZero() || error.e <= noise).toBe(true);
        expect(noise).toBeLessThan(Math.max(0, wanted.e) - 34);
      }),
      {
        ...SEEDED,
        numRuns: 200,
        examples: [
          [40, 0],
          [0, -40],
          [-1000, 1000],
        ],
      },
    );
  },
);
