// A figure as a notebook stores it, and what must happen to it before plotly.js draws it.
import { template } from "./theme";

export interface StoredFigure {
  data: Record<string, unknown>[];
  layout?: Record<string, unknown>;
  frames?: Record<string, unknown>[];
}

/** The figure in the light or dark theme, unless it brings a template of its own. */
export function themed({ data, layout = {}, frames }: StoredFigure, dark: boolean): StoredFigure {
  const isOurs = !layout.template || (layout.template as { name?: string }).name === "trellium";
  return {
    data,
    frames,
    layout: isOurs ? { ...layout, template: { name: "trellium", ...template(dark) } } : layout,
  };
}

/** Attributes that make plotly.js fetch something: pictures, outlines and map tiles. */
const FETCHING_ATTRIBUTE = /(^|\.)(images|source|geojson|geo\d*|map\d*|mapbox\d*)($|[.[])/;
const FETCHING_TRACE = /geo|choropleth|(scatter|density)map/;
/** A tag with a style can name a URL, and a link can lead anywhere. */
const TAG_WITH_ATTRIBUTES = /<(\w+)\s[^>]*>/g;

/** A copy of the figure that asks nothing of the network, for a notebook that nobody has vouched for. */
export function withoutRemoteContent({ data, layout, frames }: StoredFigure): StoredFigure {
  return clean({ data, layout, frames }) as StoredFigure;
}

function clean(value: unknown): unknown {
  if (typeof value === "string") return value.replace(TAG_WITH_ATTRIBUTES, "<$1>");
  if (Array.isArray(value)) return value.map(clean);
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).filter(([key, inner]) => !fetches(key, inner));
  const isMap = "type" in value && fetches("type", value.type);
  return isMap ? { visible: false } : Object.fromEntries(kept.map(([key, inner]) => [key, clean(inner)]));
}

function fetches(key: string, value: unknown): boolean {
  // A button's arguments can set any attribute, as ["images[0].source", url].
  if (key === "args" || key === "args2")
    return Array.isArray(value) && typeof value[0] === "string" && fetches(value[0], value[1]);
  if (key === "type") return FETCHING_TRACE.test(JSON.stringify(value) ?? "");
  // A Sankey diagram's `source` is a list of numbers, and an embedded picture is already here.
  const isLocal =
    /^data:image\/(png|jpeg|gif|webp);/.test(String(value)) ||
    (Array.isArray(value) && value.every((each) => typeof each === "number"));
  return FETCHING_ATTRIBUTE.test(key) && !isLocal;
}
