// A multilayer perceptron, and backpropagation. It is written to be read, not to be fast.
import { sum } from "../../numerics/arrays";
import { fromLogs, logSum } from "../../numerics/log-space";
import { tanh } from "../../numerics/portable";
import { logSigmoid, sigmoid } from "../units";

/** z[j] = biases[j] + Σᵢ weights[j][i] · input[i] */
export interface Layer {
  readonly weights: number[][];
  readonly biases: number[];
}

export type Head = "sigmoid" | "softmax" | "linear";

/** The input, each hidden layer's h = tanh(z), and last the scores z that the head takes. */
export function forwardPass(layers: readonly Layer[], input: number[]): number[][] {
  const values = [input];
  layers.forEach(({ weights, biases }, depth) => {
    const z = weights.map((row, j) =>
      row.reduce((total, weight, i) => total + weight * values[depth][i], biases[j]),
    );
    values.push(depth < layers.length - 1 ? z.map(tanh) : z);
  });
  return values;
}

/** Each head has its own loss, and for all three the slope at the scores is the same: output − target. */
export const HEADS: Record<
  Head,
  { output(z: number[]): number[]; loss(z: number[], target: number[]): number }
> = {
  sigmoid: { output: ([z]) => [sigmoid(z)], loss: ([z], [y]) => -logSigmoid(y === 1 ? z : -z) },
  softmax: { output: fromLogs, loss: (z, y) => logSum(z) - z[y.indexOf(1)] },
  linear: { output: (z) => z, loss: ([z], [y]) => (z - y) ** 2 / 2 },
};

/** Adds one example's gradient to `gradients`, which has the shape of `layers`, and returns its loss. Both count `weight` times. */
export function backpropagate(
  layers: readonly Layer[],
  head: Head,
  input: number[],
  target: number[],
  gradients: readonly Layer[],
  weight = 1,
): number {
  const values = forwardPass(layers, input);
  const scores = values[layers.length];
  // errors[j] = ∂loss / ∂z[j], in the layer that we have reached.
  let errors = HEADS[head].output(scores).map((output, j) => weight * (output - target[j]));
  for (let depth = layers.length - 1; depth >= 0; depth--) {
    const below = values[depth];
    errors.forEach((error, j) => {
      gradients[depth].biases[j] += error;
      below.forEach((value, i) => (gradients[depth].weights[j][i] += error * value));
    });
    // The chain rule: back along the weights, and through tanh, whose slope is 1 − h².
    errors = below.map(
      (h, i) => (1 - h * h) * sum(errors.map((error, j) => error * layers[depth].weights[j][i])),
    );
  }
  return weight * HEADS[head].loss(scores, target);
}

/** The optimiser sees all the layers as one vector. */
export function flatten(layers: readonly Layer[]): number[] {
  return layers.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);
}

/** Layers with these numbers of units, from the input to the scores. `next` gives each value, in `flatten`'s order. */
export function buildLayers(
  sizes: readonly number[],
  next: (inputs: number, isBias: boolean) => number,
): Layer[] {
  return sizes.slice(1).map((units, depth) => ({
    weights: Array.from({ length: units }, () =>
      Array.from({ length: sizes[depth] }, () => next(sizes[depth], false)),
    ),
    biases: Array.from({ length: units }, () => next(sizes[depth], true)),
  }));
}
