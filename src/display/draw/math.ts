// Derivations and mathjs values, as Markdown with TeX. Every Jupyter front end typesets that, trusted or not.
import type { BigNumber, Fraction, MathNode, Matrix } from "mathjs";
import { isRecord } from "../../checks/arguments";
import type { Derivation } from "../../explain/derivation";
import { plainText } from "../../explain/plain-text";
import { decimal, fullSize, label, tex } from "../../explain/tex";
import { paragraph } from "./html";
import type { Bundle } from "../mime";

/** The steps are a list with no blank line, which needs no <p>: Jupyter's sanitised export prints that tag as text. */
export function derivationBundle({ title, steps, cutShort }: Derivation<unknown>): Bundle {
  const note = cutShort ? [`Cut short. ${cutShort} The result covers the whole problem.`] : [];
  const markdown = steps.map((step, k) =>
    `${k + 1}. ${step.reason}\n$$\n${step.tex}\n$$`.replace(/\n+/g, "\n    "),
  );
  const heading = [paragraph("", plainText(title)), ...note.map((line) => paragraph(plainText(line)))];
  const text = steps.map(
    (step, k) => `${k + 1}. ${plainText(step.reason)}\n${plainText(step.tex).replace(/^/gm, "     ")}`,
  );
  return {
    "text/markdown": [...heading.map(({ html }) => html), markdown.join("\n")].join("\n\n"),
    "text/plain": [plainText(title), ...note.map(plainText), ...text].join("\n\n"),
  };
}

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
