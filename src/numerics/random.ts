import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { fail, quote } from "../checks/errors";

/** Each call gives the next number in [0, 1). */
export type Random = () => number;

/** A stream of random numbers in [0, 1) that is the same for the same seed, on every machine. A seed has many streams. */
export function seededRandom(seed: number, stream = 0): Random {
  if (!Number.isSafeInteger(seed)) fail(`seed is ${quote(seed)}; it must be a whole number, such as 1`);
  // The generator is linear in its state, so seeds 0, 1, 2… would give related streams unless they were hashed.
  const generator = xoroshiro128plusFromState([1, 2].flatMap((k) => splitMix(seed, BigInt(2 * stream + k))));
  return () => uniformFloat64(generator);
}

/** The kth number of SplitMix64 (Steele, Lea and Flood), as two halves of 32 bits. */
function splitMix(seed: number, k: bigint): number[] {
  let z = BigInt.asUintN(64, BigInt(seed) + k * 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  z ^= z >> 31n;
  return [z >> 32n, z].map((half) => Number(BigInt.asIntN(32, half)));
}

/** Draws a place, with the given probabilities. One with probability 0 is never drawn. */
export function draw(probabilities: readonly number[], random: Random): number {
  let left = random();
  for (let i = 0; i < probabilities.length; i++) {
    left -= probabilities[i];
    if (left < 0) return i;
  }
  return probabilities.findLastIndex((p) => p > 0);
}

/** A draw from the standard normal distribution (Box and Muller). */
export function drawNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** A draw from the gamma distribution of scale 1 (Marsaglia and Tsang). */
export function drawGamma(shape: number, random: Random): number {
  if (shape < 1) return drawGamma(shape + 1, random) * (1 - random()) ** (1 / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const z = drawNormal(random);
    const v = (1 + z / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(1 - random()) < (z * z) / 2 + d * (1 - v + Math.log(v))) return d * v;
  }
}

/** The items in a random order (Fisher and Yates). */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}
