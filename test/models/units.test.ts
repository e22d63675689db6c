import fc from "fast-check";
import { all, create } from "mathjs";
import { expect, test } from "vitest";
import { logit, logSigmoid, logSoftmax, logSumExp, odds, sigmoid, softmax } from "../../src";
import { expectClose, SEEDED } from "../support/numbers";

const { bignumber } = create(all, { number: "BigNumber", precision: 400 });
const big = (x) => bignumber(x.toPrecision(100));
const small = create(all, { number: "BigNumber", precision: 60 }).bignumber;
const exp = (x) => bignumber(small(x.toString()).exp().toString());
const ln = (x) => small(x.toString()).ln().toNumber();
const ULPS = 4 * Number.EPSILON;
const NORMAL = 2 ** -1022;
const between = (min, max) => fc.double({ min, max, noNaN: true });
const scores = fc.oneof(
  between(-740, 740),
  fc.integer({ min: -7400, max: 7400 }).map((n) => n / 10),
);

test("the hard cases have their values from mpmath", () => {
  expect(logSumExp([-Infinity, -Infinity, -Infinity])).toBe(-Infinity);
  expectClose(logSumExp([-Infinity, 2, 3]), Number("3.3132616875182228"), ULPS);
  expectClose(softmax([-Infinity, 2, 3]), [0, 0.2689414213699951, 0.7310585786300049], ULPS);
  expect(softmax([-3, Infinity, 7])).toEqual([0, 1, 0]);
  expectClose(
    softmax([1000, 1001, 998]),
    [0.2594964603424191, 0.7053845126982412, 0.03511902695933972],
    ULPS,
  );
  expectClose(logSumExp([-55, 0, -57]), Number("1.4754606452499342e-24"), ULPS);
  expect([sigmoid(750), logSigmoid(-750)]).toEqual([1, -750]);
  expectClose(sigmoid(-720), 2.0322308024e-313, 1e-10);
  expectClose(logSigmoid(45), Number("-2.8625185805493936e-20"), ULPS);
  expectClose(logSumExp(new Float64Array(300_000)), 12.611537753638338, ULPS);
});

test("sigmoid and logSigmoid are within 4 units in the last place of big numbers", () => {
  fc.assert(
    fc.property(scores, (z) => {
      const denominator = exp(big(-z)).plus(1);
      expectClose(sigmoid(z), denominator.pow(-1).toNumber(), ULPS, NORMAL);
      expectClose(logSigmoid(z), -ln(denominator), ULPS, NORMAL);
    }),
    SEEDED,
  );
});

test("odds and logit are as accurate, also near 0, ½ and 1", () => {
  const probabilities = fc.oneof(between(1e-300, 0.999), between(0.499, 0.501), between(0.9, 1 - 2 ** -53));
  fc.assert(
    fc.property(probabilities, (p) => {
      const exact = big(p).div(big(1).minus(big(p)));
      expectClose(odds(p), exact.toNumber(), ULPS);
      expectClose(logit(p), ln(exact), ULPS);
    }),
    SEEDED,
  );
});

test("softmax and logSoftmax are as accurate, at any temperature", () => {
  fc.assert(
    fc.property(fc.array(scores, { minLength: 1, maxLength: 4 }), between(2, 9), (z, temperature) => {
      const weights = z.map((score) =>
        exp(
          big(score)
            .minus(big(Math.max(...z)))
            .div(big(temperature)),
        ),
      );
      const shares = weights.map((weight) => weight.div(weights.reduce((a, b) => a.plus(b))));
      expectClose(softmax(z, { temperature }), shares.map(Number), ULPS, NORMAL);
      expectClose(logSoftmax(z, { temperature }), shares.map(ln), ULPS, NORMAL);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test.each([
  [() => softmax([-Infinity, -Infinity]), /every score is -Infinity/],
  [() => softmax([1, NaN]), /z\[1\] is NaN/],
  [() => softmax([]), /at least one score/],
  [() => softmax([Infinity, Infinity]), /both Infinity/],
  [() => softmax([1], { temperature: 0 }), /temperature is 0/],
  [() => softmax([1], { temp: 2 }), /no option "temp"/],
  [() => sigmoid(NaN), /z is NaN/],
  [() => logit(1.2), /p is 1.2/],
])("bad input is named: %s", (call, message) => expect(call).toThrow(message));
