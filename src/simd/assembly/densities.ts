import { setWithin } from "./matrices";
import { at, get, getPair, getTwice, plusProduct } from "./memory";

/**
 * out[t][j] = peak[j] − ½ |W_j (x[t] − mean_j)|², the log density of a Gaussian. W_j is lower triangular,
 * or diagonal unless `isFull`. The arrays run over states last: means[d][j] and whitening[d][e][j].
 * A row of x that starts with NaN is missing, and scores 0.
 */
export function gaussianLogs(
  out: usize,
  x: usize,
  length: i32,
  size: i32,
  width: i32,
  peaks: usize,
  means: usize,
  whitening: usize,
  isFull: bool,
): void {
  for (let t = 0; t < length; t++, out = at(out, size), x = at(x, width)) {
    const isMissing = isNaN(get(x, 0));
    for (let j = 0; j < size; j += 2) {
      let squares = f64x2.splat(0);
      for (let d = 0; d < width; d++) {
        let z = whitened(x, d, at(means, d * size + j), at(whitening, (d * width + d) * size + j));
        for (let e = 0; isFull && e < d; e++)
          z = f64x2.add(
            z,
            whitened(x, e, at(means, e * size + j), at(whitening, (d * width + e) * size + j)),
          );
        squares = plusProduct(squares, z, z);
      }
      setWithin(
        out,
        j,
        size,
        isMissing ? f64x2.splat(0) : plusProduct(getPair(peaks, j), f64x2.splat(-0.5), squares),
      );
    }
  }
}

function whitened(x: usize, d: i32, mean: usize, factor: usize): v128 {
  return f64x2.mul(f64x2.sub(getTwice(x, d), v128.load(mean)), v128.load(factor));
}
