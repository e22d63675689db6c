import type { Kernels } from "./binary";

/** Arithmetic on arrays from one workspace. `out` may be one of the inputs. */
export interface Vectors {
  dot(a: Float64Array, b: Float64Array): number;
  /** out = a + factor · b */
  addScaled(out: Float64Array, a: Float64Array, factor: number, b: Float64Array): void;
  /** out[i] = a[i] · b[i] */
  multiply(out: Float64Array, a: Float64Array, b: Float64Array): void;
  scale(x: Float64Array, factor: number): void;
}

export function vectorsOf(kernels: Kernels): Vectors {
  return {
    dot: (a, b) => kernels.dot(a.byteOffset, b.byteOffset, a.length),
    addScaled: (out, a, factor, b) =>
      kernels.addScaled(out.byteOffset, a.byteOffset, factor, b.byteOffset, a.length),
    multiply: (out, a, b) => void kernels.multiply(out.byteOffset, a.byteOffset, b.byteOffset, a.length),
    scale: (x, factor) => kernels.scale(x.byteOffset, factor, x.length),
  };
}
