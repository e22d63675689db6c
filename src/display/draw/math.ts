// mathjs values, as Markdown with TeX.
import type { BigNumber, Fraction, MathNode, Matrix } from "mathjs";
import { isRecord } from "../../checks/arguments";
import { plainText } from "../../explain/plain-text";
import { decimal, fullSize, label, tex } from "../../explain/tex";
import type { Bundle } from "../mime";

const MOST_ENTRIES = 12;

/** Undefined if the value is not from mathjs. Its flags tell, so there is no need to load it. */
export function mathBundle(value: unknown): Bundle | undefined {
  if (
    !isRecord(value) ||
    !["isMatrix", "isFraction", "isBigNumber", "isNode"].some((flag) => value[flag] === true)
  )
    return undefined;
  if (value.isMatrix && (value as unknown as Matrix).size().length > 2) return undefined;
  const formula = value.isMatrix ? matrixTex(value as unknown as Matrix) : entryTex(value);
  const text = value.isMatrix || value.isFraction ? plainText(formula) : String(value);
  return { "text/markdown": `$$\n${formula}\n$$`, "text/plain": text };
}

function entryTex(value: unknown): string {
  if (typeof value === "number") return Number.isNaN(value) ? label("NaN") : decimal(value);
  if (!isRecord(value)) return label(String(value));
  if (value.isNode) return (value as unknown as MathNode).toTex();
  if (value.isFraction) return (value as unknown as Fraction).toLatex();
  if (!value.isBigNumber) return label(String(value));
  return (value as unknown as BigNumber)
    .toSignificantDigits(20)
    .toString()
    .replace(/e\+?(-?\d+)/, tex` \times 10^{$1}`);
}

function matrixTex(matrix: Matrix): string {
  const size = matrix.size();
  const [height, width] = size.length === 1 ? [1, size[0]] : size;
  const elide = (count: number, item: (k: number) => string, dots: string): string[] =>
    Array.from({ length: Math.min(count, MOST_ENTRIES + 1) }, (_, k) => (k < MOST_ENTRIES ? item(k) : dots));
  const row = (i: number): string =>
    elide(width, (j) => fullSize(entryTex(matrix.get(size.length === 1 ? [j] : [i, j]))), tex`\cdots`).join(
      " & ",
    );
  const rows = elide(height, row, tex`\vdots`).join(tex` \\[4pt]` + "\n");
  const shape = Math.max(height, width) > MOST_ENTRIES ? tex` \quad (${height} \times ${width})` : "";
  return [tex`\begin{bmatrix}`, rows, tex`\end{bmatrix}${shape}`].join("\n");
}
