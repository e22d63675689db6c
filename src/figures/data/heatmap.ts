import { checkFinite, checkOptions, checkRecord } from "../../checks/arguments";
import { entry, namesOf } from "../../checks/names";
import type { Table } from "../../checks/probabilities";
import { max, min } from "../../numerics/arrays";
import { chart, checkSize, LABELS, namedAxis, type Labels } from "../base/chart";
import { literal, short, type Figure } from "../base/figure";
import { HEIGHT } from "../base/theme";

const BLUES = [
  [0, "#f1f7fc"],
  [0.5, "#7dbfe8"],
  [1, "#004f80"],
];
const ORANGE_TO_BLUE = [
  [0, "#b34d00"],
  [0.5, "#f7f7f7"],
  [1, "#004f80"],
];

/** A table of rows and columns, such as `chain.transitions`, with darker cells for larger numbers. */
export function heatmap(table: Table<string, string>, options: Labels = {}): Figure {
  checkOptions("plot.heatmap", options, LABELS);
  checkRecord("table", table);
  const rows = namesOf(table);
  rows.forEach((row) => checkRecord(`table.${row}`, table[row]));
  const columns = [...new Set(rows.flatMap((row) => namesOf(table[row])))];
  checkSize("cells", rows.length * columns.length, 250_000);
  const z = rows.map((row) =>
    columns.map((column) => {
      const value = entry(table[row], column) ?? 0;
      checkFinite(`table.${row}.${column}`, value);
      return value;
    }),
  );
  const trace = {
    type: "heatmap",
    z,
    ...colourScale(z.flat()),
    ...(columns.length <= 14 &&
      rows.length <= 30 && { text: z.map((row) => row.map(short)), texttemplate: "%{text}" }),
    hovertext: rows.map((row) => columns.map((column) => literal(`${row}, ${column}`))),
    hovertemplate: "%{hovertext}: %{z}<extra></extra>",
    xgap: 2,
    ygap: 2,
    colorbar: { thickness: 12, outlinewidth: 0 },
  };
  const [xaxis, yaxis] = [namedAxis(columns), { ...namedAxis(rows), autorange: "reversed" }];
  const height = Math.min(900, Math.max(HEIGHT - 60, 130 + 22 * rows.length));
  return chart(options, { data: [trace], xaxis, yaxis, height });
}

/** Probabilities always run from 0 to 1, so that two heatmaps can be compared. */
function colourScale(values: number[]): object {
  const [low, high] = [min(values), max(values)];
  if (low >= 0) return { colorscale: BLUES, zmin: 0, zmax: Math.max(1, high) };
  return { colorscale: ORANGE_TO_BLUE, zmin: -Math.max(-low, high), zmax: Math.max(-low, high) };
}
