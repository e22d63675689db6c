// Users' names on a figure, which must leave room for the data however long they are.
import { max } from "../../numerics/arrays";
import { namedAxis } from "./chart";
import { literal, type Attributes } from "./figure";

const [LINE, MOST_LINES] = [32, 3];
const LINES = new RegExp(String.raw`.{1,${LINE}}(?:\s|$)|.{1,${LINE}}`, "gsu");

/** A name in a few short lines. A very long one loses its middle, since names often differ only at an end. */
export function wrapped(name: string): string {
  const lines: string[] = name.match(LINES) ?? [];
  const kept = lines.length > MOST_LINES ? [lines[0], `${lines[1]}…`, lines[lines.length - 1]] : lines;
  return kept.map(literal).join("<br>");
}

/** A legend under the name of the column that it is of. */
export function legendOf(by: unknown): Attributes {
  return { itemsizing: "constant", ...(typeof by === "string" && { title: { text: wrapped(by) } }) };
}

/** A y axis with a row for each of the `texts`, from the top down, and the height of a figure that has it. */
export function rowAxis(texts: readonly string[], leastRow: number): { yaxis: Attributes; height: number } {
  const row = Math.max(leastRow, 6 + 17 * max(texts.map((text) => text.split("<br>").length)));
  return {
    yaxis: { ...namedAxis(texts), ticktext: texts, range: [texts.length - 0.4, -0.6], ticklabelstandoff: 6 },
    height: Math.max(220, 130 + row * texts.length),
  };
}
