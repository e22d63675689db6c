// A perceptron's layers, from left to right, with every unit joined to all of the next layer's.
import { max, range } from "../../../numerics/arrays";
import type { Point } from "../../base/diagram";
import { gridOf, type Edge } from "./grid";
import { plainLabel, texLabel, type Label } from "./labels";
import { radiiAround, sideways } from "./layout";
import type { Caption, Picture } from "./picture";

/** Of a larger layer, the first few units and the last are drawn. */
const MOST_UNITS = 8;

/** What stands beside an input or an output, if anything does. */
export type UnitNames = Record<"inputs" | "outputs", (unit: number) => Label | undefined>;

/** With `names`, a model's features and labels stand beside their units. */
export function perceptron(sizes: readonly number[], names?: UnitNames): Picture {
  const last = sizes.length - 1;
  const slots = sizes.flatMap((size, layer) => shownUnits(size).map((unit) => ({ layer, unit })));
  const inLayer = (layer: number): number[] => range(slots.length).filter((k) => slots[k].layer === layer);
  const grid = gridOf(range(sizes.length).map(inLayer));
  const units = slots.flatMap(({ layer, unit }, k) =>
    unit === null ? [] : [{ layer, unit, cell: grid[k] }],
  );
  const edges = units.flatMap((from, i) =>
    units.flatMap((to, j): Edge[] => (to.layer === from.layer + 1 ? [[i, j]] : [])),
  );

  const labels = units.map(({ layer, unit }) => unitLabel(sizes, layer, unit));
  const beside = units.map(({ layer, unit }) =>
    layer === 0 ? names?.inputs(unit) : layer === last ? names?.outputs(unit) : undefined,
  );
  const radii = radiiAround(labels);
  const step = max([2 * radii[1] + 20, ...beside.map((label) => (label?.size[1] ?? 0) + 8)]);
  const placed = sideways(
    units.map(({ cell }) => cell),
    edges,
    radii,
    step - 2 * radii[1],
  );

  const captions = beside.flatMap((label, k) => (label ? [nextTo(placed.centres[k], radii[0], label)] : []));
  const dots = slots.flatMap(({ layer, unit }, k): Caption[] => {
    const [x] = placed.centres[units.findIndex((other) => other.layer === layer)];
    return unit === null ? [{ ...plainLabel("⋮"), size: [20, 24], at: [x, grid[k][0] * step] }] : [];
  });
  return { ...placed, labels, shaded: [], captions: [...captions, ...dots], edge: { width: 1, head: 7 } };
}

/** `null` stands for those that are left out. */
function shownUnits(size: number): (number | null)[] {
  return size <= MOST_UNITS ? range(size) : [...range(MOST_UNITS - 3), null, size - 1];
}

function unitLabel(sizes: readonly number[], layer: number, unit: number): Label {
  const letter = layer === 0 ? "x" : layer === sizes.length - 1 ? "y" : "h";
  return texLabel(sizes[layer] === 1 ? letter : `${letter}_{${unit + 1}}`);
}

/** To the left of an input, which stands at x = 0, and to the right of an output. */
function nextTo([x, y]: Point, radius: number, label: Label): Caption {
  return { ...label, at: [x + (x === 0 ? -1 : 1) * (radius + 8 + label.size[0] / 2), y] };
}
