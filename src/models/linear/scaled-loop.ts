import type { Ending, Iteration, Iterations, Loop } from "../../fitting/train";

/** For an optimiser that is shown the loss divided by `factor`. The user sees the loss itself. */
export function scaledLoop(loop: Loop, factor: number): Loop {
  return (iterations, ...rest) => loop(scaled(iterations, factor), ...rest);
}

async function* scaled(iterations: Iterations, factor: number): AsyncGenerator<Iteration, Ending> {
  for (;;) {
    const { done, value } = await iterations.next();
    if (done) return value;
    yield { ...value, loss: factor * value.loss };
  }
}
