import { range } from "./arrays";
import { once } from "./once";

const POINTS = 32;

/** The roots x of the Legendre polynomial P, by Newton's method, each with its weight 2 / ((1 − x²) P′(x)²). */
const rule = /* @__PURE__ */ once(() =>
  range(POINTS).map((k) => {
    let [x, slope] = [Math.cos((Math.PI * (k + 0.75)) / (POINTS + 0.5)), 0];
    for (let round = 0; round < 6; round++) {
      let [p, before] = [x, 1];
      for (let n = 2; n <= POINTS; n++) [p, before] = [((2 * n - 1) * x * p - (n - 1) * before) / n, p];
      slope = (POINTS * (x * p - before)) / (x * x - 1);
      x -= p / slope;
    }
    return { x, weight: 2 / ((1 - x * x) * slope ** 2) };
  }),
);

/** ∫ f for a smooth f, by the rule of Gauss and Legendre. It is exact for a polynomial of degree 63. */
export function integrate(f: (x: number) => number, from: number, to: number): number {
  const half = (to - from) / 2;
  return half * rule().reduce((total, { x, weight }) => total + weight * f(from + half * (1 + x)), 0);
}
