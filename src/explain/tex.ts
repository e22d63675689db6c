// Numbers, names and tables in the TeX that both MathJax and KaTeX understand.
import type { Fraction } from "mathjs";
import { exact, toFloat, fractionLog } from "./math";

export const tex = String.raw;

/** Characters that mean something to TeX, Markdown or HTML, and a harmless command that draws each. */
export const SPECIAL: Readonly<Record<string, string>> = {
  "\\": "\\backslash",
  "{": "\\lbrace",
  "}": "\\rbrace",
  $: "\\$",
  "&": "\\&",
  "#": "\\#",
  "%": "\\%",
  _: "\\_",
  "^": "\\hat{}",
  "`": "\\grave{}",
  "~": "\\sim",
  "<": "\\lt",
  ">": "\\gt",
};

/** A user's name for something, drawn as typed. */
export function label(name: string): string {
  if (name.trim() === "") return tex`\text{“${name.replace(/\s/g, " ")}”}`;
  const pieces = name.replace(/\s/g, " ").split(/([\\{}$&#%_^`~<>])/);
  return pieces
    .map((piece, i) => (i % 2 === 1 ? `{${SPECIAL[piece]}}` : piece && tex`\text{${piece}}`))
    .join("");
}

/** Significant digits in a rounded number. */
export const DIGITS = 4;

/** A float to a few significant digits. A trailing zero stays if it was rounded, so 1.000 is not 1. */
export function decimal(x: number, digits = DIGITS): string {
  if (!Number.isFinite(x)) return x > 0 ? tex`\infty` : tex`-\infty`;
  const size = Math.abs(x);
  const whole = size >= 10 ** (digits - 1) && size < 1e9;
  const precision = whole ? Math.floor(Math.log10(size)) + 2 : digits;
  const isExact = Number(x.toPrecision(precision)) === x;
  const scientific = x !== 0 && (size < 1e-4 || size >= 1e9);
  const text = scientific
    ? x.toExponential(isExact ? undefined : precision - 1)
    : isExact
      ? String(x)
      : x.toPrecision(precision);
  return text.replace(/e\+?(-?\d+)/, tex` \times 10^{$1}`);
}

/** The float for 0.01075 lies just below it, and would round to 0.0107 where a reader gets 0.0108. */
export function halfUp(x: number): number {
  return x * (1 + 2 * Number.EPSILON);
}

/** A number that the user gave, in full unless it is a wall of digits. */
export function given(x: number): string {
  return decimal(x, Number(x.toPrecision(10)) === x ? 10 : 6);
}

/** "= 0.25" or "≈ 0.3333". */
export function equalsDecimal(x: number): string {
  return `${Number(x.toPrecision(DIGITS)) === x ? "=" : tex`\approx`} ${decimal(x)}`;
}

/** exp(log), also far beyond the range of a float. */
export function fromLog(log: number): string {
  if (log === -Infinity || Math.abs(log) < 700) return decimal(Number(Math.exp(log).toPrecision(14)));
  if (Math.abs(log) > 1e9) return `e^{${decimal(log)}}`;
  const exponent = Math.floor(log / Math.LN10);
  return tex`${decimal(Math.exp(log - exponent * Math.LN10))} \times 10^{${exponent}}`;
}

/** Beyond this a fraction is a wall of digits, and a decimal says more. */
function isShort({ n, d }: Fraction): boolean {
  return n < 10n ** 8n && d < 10n ** 8n;
}

export function fraction(value: Fraction): string {
  const sign = value.s < 0n ? "-" : "";
  if (!isShort(value)) return sign + fromLog(fractionLog(value));
  return value.d === 1n ? `${sign}${value.n}` : tex`${sign}\frac{${value.n}}{${value.d}}`;
}

/** "= 109/250 = 0.436", "= 1/3 ≈ 0.3333", or only "≈ 0.1235" for a long fraction. */
export function equalsFraction(value: Fraction): string {
  if (!isShort(value)) return tex`\approx ${fraction(value)}`;
  if (value.d === 1n) return `= ${fraction(value)}`;
  const float = toFloat(value);
  const ends = exact(Number(float.toPrecision(6))).equals(value);
  return `= ${fraction(value)} ${ends ? `= ${decimal(float, 6)}` : tex`\approx ${decimal(float)}`}`;
}

export const FULL_SIZE = tex`\displaystyle\vphantom{\Bigg(} `;

/** TeX shrinks the fractions in a table, and leaves no room above them. */
export function fullSize(cell: string): string {
  return cell.includes("\\frac") ? FULL_SIZE + cell : cell;
}

/** A table with a rule under its header. `align` has a letter for each column: l, c or r. */
export function table(
  align: string,
  header: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  const body = rows.map((row) => row.map(fullSize).join(" & ")).join(tex` \\[4pt]` + "\n");
  return [tex`\begin{array}{${align}}`, tex`${header.join(" & ")} \\ \hline`, body, tex`\end{array}`].join(
    "\n",
  );
}

/** Equations, one under another, lined up at their `&`. */
export function aligned(lines: readonly string[]): string {
  const gap = lines.some((line) => line.includes("\\frac")) ? 12 : 3;
  return [tex`\begin{aligned}`, lines.join(tex` \\[${gap}pt]` + "\n"), tex`\end{aligned}`].join("\n");
}

/** Terms with an operator between them, with the middle left out if there are more than `most`. */
export function joined(terms: readonly string[], operator: string, most: number): string {
  return elided(terms, most).join(` ${operator} `);
}

export function elided(terms: readonly string[], most: number): readonly string[] {
  return terms.length <= most ? terms : [...terms.slice(0, most - 1), tex`\cdots`, terms[terms.length - 1]];
}
