import { checkList, checkOptions, checkRecord, isRecord } from "../../checks/arguments";
import { HEIGHT } from "./theme";

/** A trace, layout or frame, with the attributes of plotly.js. */
export type Attributes = Readonly<Record<string, unknown>>;

/** A plotly.js figure as plain data. `show` draws it. */
export interface Figure {
  readonly kind: "figure";
  readonly data: readonly Attributes[];
  readonly layout: Attributes;
  readonly frames?: readonly Attributes[];
}

/** Any plotly.js figure, in Trellium's theme. Its text is plotly's own, so tags such as `<b>` work. */
export function figure(spec: {
  data: readonly object[];
  layout?: object;
  frames?: readonly object[];
}): Figure {
  checkOptions("plot.figure", spec, ["data", "layout", "frames", "kind"]);
  const { data, layout = {}, frames } = spec;
  checkList("data", data);
  data.forEach((trace, place) => checkRecord(`data[${place}]`, trace));
  checkRecord("layout", layout);
  if (frames) checkList("frames", frames);
  return {
    kind: "figure",
    data: data.map(withTitles) as Attributes[],
    layout: { height: HEIGHT, ...(withTitles(layout) as Attributes) },
    ...(frames && { frames: frames.map(withTitles) as Attributes[] }),
  };
}

/** Most examples of plotly.js write `title: "text"`, on a figure, an axis or a colour bar. It now ignores those. */
function withTitles(value: unknown): unknown {
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    if (key === "data" && Array.isArray(inner)) return [key, inner.map(withTitles)];
    return [key, key === "title" && typeof inner === "string" ? { text: inner } : withTitles(inner)];
  });
  return Object.fromEntries(entries);
}

/** plotly.js reads tags, entities, $TeX$ and %{fields} in any text. This keeps a user's text as typed. */
export function literal(text: unknown): string {
  return String(text).replace(/[&<>$]|%(?=\{)/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A number short enough to print on a figure. */
export function short(x: number): string {
  if (Number.isInteger(x) || !Number.isFinite(x)) return String(x);
  if (Math.abs(x) < 0.001) return x.toExponential(1);
  return String(Number(Math.abs(x) < 100 ? x.toPrecision(3) : x.toFixed(1)));
}

/** Drawing needs no more digits than this, and saved notebooks stay small. */
export function rounded(x: number | null): number | null {
  if (x === null || !Number.isFinite(x)) return null;
  // A time in milliseconds has thirteen.
  return Number.isSafeInteger(x) ? x || 0 : Number(x.toPrecision(10));
}
