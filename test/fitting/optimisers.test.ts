import { expect, test } from "vitest";
import { minimise } from "../../src/fitting/optimisers/lbfgs";
import { train } from "../../src/fitting/train";
import { Workspace } from "../../src/simd/workspace";
import { expectClose } from "../support/numbers";

async function minimum(start, loss, slopes, { l1, ...options } = {}) {
  const space = new Workspace();
  const [x, gradient, scales] = [start, start, start.map(() => 1)].map((values) => space.floatsOf(values));
  const evaluate = async () => (gradient.set(slopes(...x)), loss(...x));
  const objective = { space, x, gradient, scales, evaluate, l1: l1 && space.floatsOf(l1) };
  const fit = async (loop) => ({ ...(await minimise(objective, options, loop)), warnings: [] });
  return { x, ...(await train("test", options, fit)) };
}

const rosenbrock = [
  (a, b) => (1 - a) ** 2 + 100 * (b - a * a) ** 2,
  (a, b) => [2 * (a - 1) - 400 * a * (b - a * a), 200 * (b - a * a)],
];

test("L-BFGS follows Rosenbrock's valley to (1, 1), downhill all the way", async () => {
  const { x, stopped, history } = await minimum([-1.2, 1], ...rosenbrock);
  expectClose(x, [1, 1], 1e-7);
  expect(stopped).toBe("converged");
  history.slice(1).forEach(({ loss }, k) => expect(loss).toBeLessThan(history[k].loss));
});

test("OWL-QN shrinks a separable quadratic's minimum by the penalty, and to exactly 0", async () => {
  const centres = [3, -0.4, -2];
  const loss = (...x) => x.reduce((total, value, k) => total + (value - centres[k]) ** 2 / 2, 0);
  const { x } = await minimum([-5, 5, 0], loss, (...x) => x.map((value, k) => value - centres[k]), {
    l1: [1, 1, 0],
  });
  expectClose(x, [2, 0, -2], 1e-7);
});

test("a search that finds no way down stalls, and a tolerance of 0 runs every iteration", async () => {
  expect(
    await minimum(
      [1],
      (a) => a * a,
      (a) => [-2 * a],
    ),
  ).toMatchObject({ stopped: "stalled", x: { 0: 1 } });
  const { history, stopped } = await minimum([-1.2, 1], ...rosenbrock, { tolerance: 0, maxIterations: 200 });
  expect([history.length, stopped]).toEqual([200, "maxIterations"]);
});
