// The derivative by Q of any function f of exp(Qt). It is the chain rule, taken backwards through the steps
// of exponential.ts, as in backpropagation. Every step is a product, and for C = A B,
//
//   ∂f/∂A = (∂f/∂C) Bᵀ      ∂f/∂B = Aᵀ (∂f/∂C)
import { timesMatrix, zeroMatrix } from "../../../numerics/arrays";
import {
  addTimes,
  mixedRow,
  poissonWeights,
  product,
  type Exponential,
  type Matrix,
  type Series,
} from "./exponential";

export class Derivative {
  /** ∂f by each of the powers, and by each of the squares. */
  private readonly byPower: Matrix[];
  private readonly bySquare: Matrix[];

  constructor(private readonly parts: Exponential) {
    const blank = (matrix: Matrix): Matrix => zeroMatrix(matrix.length, matrix.length);
    this.byPower = parts.powers.map(blank);
    this.bySquare = parts.squares.map(blank);
  }

  /** Takes in ∂f by one series' coefficients. Gives ∂f by its column v. */
  add({ from, factors, column }: Series, byCoefficient: number[]): number[] {
    byCoefficient.forEach((slope, k) => addTimes(this.byPower[k][from], slope, column));
    let byColumn = mixedRow(this.parts.powers, byCoefficient, from);
    for (const { level, before } of factors.toReversed()) {
      byColumn.forEach((slope, i) => addTimes(this.bySquare[level][i], slope, before));
      byColumn = timesMatrix(byColumn, this.parts.squares[level]);
    }
    return byColumn;
  }

  /** ∂f/∂Q, with the diagonal as entries of their own. Call it once, after the last series. */
  finish(): Matrix {
    const { parts, byPower, bySquare } = this;
    const { clockRate, powers, squares } = parts;
    for (let level = squares.length - 2; level >= 0; level--) {
      const turned = transpose(squares[level]);
      addMatrix(bySquare[level], 1, product(bySquare[level + 1], turned));
      addMatrix(bySquare[level], 1, product(turned, bySquare[level + 1]));
    }
    poissonWeights(1, powers.length).forEach((weight, k) => addMatrix(byPower[k], weight, bySquare[0]));
    // Rᵏ = R Rᵏ⁻¹, and R = I + Q/λ.
    const [byRates, turnedStep] = [zeroMatrix(powers[0].length, powers[0].length), transpose(powers[1])];
    for (let k = powers.length - 1; k > 0; k--) {
      addMatrix(byRates, 1 / clockRate, product(byPower[k], transpose(powers[k - 1])));
      addMatrix(byPower[k - 1], 1, product(turnedStep, byPower[k]));
    }
    return byRates;
  }
}

function addMatrix(target: Matrix, factor: number, matrix: Matrix): void {
  target.forEach((row, i) => addTimes(row, factor, matrix[i]));
}

function transpose(matrix: Matrix): Matrix {
  return matrix.map((_, j) => matrix.map((row) => row[j]));
}
