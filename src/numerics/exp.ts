// eˣ with the same bits in every engine.

/** ln 2 in two parts. The first ends in zeros, so its multiples are exact. */
const [LN2_HIGH, LN2_LOW] = [0.6931471803691238, 1.9082149292705877e-10];

/** eˣ = 2ᵏ · eʳ, where r = x − k ln 2 is small. Then eʳ = 1 + r + r c / (2 − c), for a c that is nearly a polynomial in r. */
export function exp(x: number): number {
  if (!(x < 710 && x > -746)) return Math.exp(x);
  if (Math.abs(x) < 1 / 268435456) return 1 + x;
  const k = Math.trunc(Math.LOG2E * x + (x < 0 ? -0.5 : 0.5));
  const [high, low] = [x - k * LN2_HIGH, k * LN2_LOW];
  const r = high - low;
  const t = r * r;
  const tail = 6.613756321437934e-5 + t * (-1.6533902205465252e-6 + t * 4.1381367970572385e-8);
  const c = r - t * (0.16666666666666602 + t * (-2.7777777777015593e-3 + t * tail));
  // In two halves, since 2ᵏ itself may be out of range.
  return (1 - (low - (r * c) / (2 - c) - high)) * powerOfTwo(k >> 1) * powerOfTwo(k - (k >> 1));
}

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function powerOfTwo(k: number): number {
  bits.setUint16(0, (k + 1023) << 4);
  return bits.getFloat64(0);
}
