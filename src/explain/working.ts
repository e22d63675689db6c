// A trellis's equations and tables in TeX, narrow enough for a phone. Formulas count positions from 1.
import { plural } from "../checks/errors";
import { range } from "../numerics/arrays";
import type { Notation } from "./arithmetic";
import type { HmmTrellis } from "./hmm-trellis";
import type { Working } from "./passes";
import { elided, table, tex } from "./tex";

/** A sequence of up to this length is worked whole. Of a longer one, a few positions show the pattern. */
const MOST_POSITIONS = 12;
const FEW_POSITIONS = 5;
export const MOST_STATES = 4;
/** A table with more positions than this has a row for each. */
const MOST_ACROSS = 3;

export function positionsShown(length: number): number {
  return length <= MOST_POSITIONS ? length : FEW_POSITIONS;
}

export function whatIsCut(
  { length, size }: { length: number; size: number },
  end = "first",
): string | undefined {
  const parts = [
    length > MOST_POSITIONS && `the ${end} ${FEW_POSITIONS} of ${plural(length, "position")}`,
    size > MOST_STATES && `the first ${MOST_STATES} of ${size} states`,
  ].filter(Boolean);
  return parts.length === 0 ? undefined : `The working shows ${parts.join(" and ")}.`;
}

/** How terms are combined: what stands before, between and after them. */
export type Combination = readonly [open: string, between: string, close: string];

/** The right-hand side of a node's equation, as lines for `aligned`. `note` follows the result. */
export function equation<W>(
  { terms, factors, value }: Working<W>,
  { write, equals }: Notation<W>,
  [open, between, close]: Combination,
  note = "",
): string {
  const product = (weights: readonly W[]): string => weights.map(write).join(tex` \cdot `);
  if (terms.length === 0) return `&${factors.length > 0 ? `= ${product(factors)} ` : ""}${equals(value)}`;
  const products = elided(terms.map(product), MOST_STATES);
  // A phone has room for about four numbers on a line.
  const perLine = Math.floor(4 / terms[0].length);
  const lines = range(Math.ceil(products.length / perLine)).map((k) =>
    products.slice(k * perLine, (k + 1) * perLine).join(`${between} `),
  );
  const newLine = products.join().includes("\\frac") ? " \\\\[6pt]\n&" : " \\\\\n&";
  const lineBreak = between === "," ? tex`,${newLine}\qquad ` : tex`${newLine}\quad${between} `;
  const emitting = factors.length > 0 ? tex` \cdot ${product(factors)}` : "";
  const hasRoom = !note && (products.length - 1) % perLine === 0;
  return `&= ${open}${lines.join(lineBreak)}${close}${emitting}${hasRoom ? " " : newLine}${equals(value)}${note}`;
}

/** The weights at some positions, with a box around the state that `boxed` gives for each. */
export function tableOf<W>(
  trellis: HmmTrellis<W>,
  corner: string,
  weights: readonly W[][],
  positions = range(positionsShown(trellis.length)),
  boxed: readonly number[] = [],
): string {
  const names = trellis.names.slice(0, MOST_STATES);
  const { write } = trellis.arithmetic.notation(positions.flatMap((t) => weights[t]));
  const cell = (t: number, j: number): string =>
    boxed[t] === j ? tex`\boxed{${write(weights[t][j])}}` : write(weights[t][j]);
  if (positions.length <= MOST_ACROSS) {
    const rows = names.map((name, j) => [name, ...positions.map((t) => cell(t, j))]);
    return table(`l${"c".repeat(positions.length)}`, [corner, ...positions.map(trellis.seen)], rows);
  }
  const rows = positions.map((t) => [
    tex`${t + 1} \; ${trellis.seen(t)}`,
    ...names.map((_, j) => cell(t, j)),
  ]);
  return table(`l${"c".repeat(names.length)}`, [corner, ...names], rows);
}
