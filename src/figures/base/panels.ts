// Several figures as the panels of one.
import { sum } from "../../numerics/arrays";
import { chart } from "./chart";
import { figure, literal, type Attributes, type Figure } from "./figure";
import { HEIGHT } from "./theme";
import { thinningNote } from "./thinning";

export const [MOST_PANELS, MOST_STRIPS] = [12, 24];
/** In pixels. The gap holds an x axis and its title, and the margins the figure's title too. */
const [PANEL, GAP, MARGINS] = [200, 80, 110];
/** The room for a strip's name. */
const NAME = 28;
/** In characters. A longer note has a line for each sentence. */
const LONGEST_NOTE = 70;

/** The figures from top to bottom. Traces of one `legendgroup` share an entry in the legend. */
export function panels(figures: readonly Figure[], title: string | undefined): Figure {
  const heights = figures.map(({ layout }) => Math.min(PANEL, layout.height as number));
  const height = sum(heights) + GAP * (figures.length - 1);
  const layout: Record<string, unknown> = { height: height + MARGINS };
  const [data, annotations]: Attributes[][] = [[], []];
  figures.forEach((panel, k) => {
    const n = axisOf(k);
    const top = height - sum(heights.slice(0, k)) - GAP * k;
    const domain = [(top - heights[k]) / height, top / height];
    layout[`xaxis${n}`] = { ...(panel.layout.xaxis as Attributes), anchor: `y${n}` };
    layout[`yaxis${n}`] = { ...(panel.layout.yaxis as Attributes), domain, anchor: `x${n}` };
    data.push(...panel.data.map((trace) => ({ ...trace, xaxis: `x${n}`, yaxis: `y${n}` })));
    for (const note of (panel.layout.annotations ?? []) as Attributes[])
      annotations.push({ ...note, xref: `x${n} domain`, yref: `y${n} domain` });
  });
  const legend = { tracegroupgap: 0 };
  return chart({ title }, { data: withOneLegend(data), ...layout, annotations, showlegend: true, legend });
}

/** Low panels, each under its name, that share the x axis and the scale of the y axis. Heights are in pixels. */
export function strips(
  rows: readonly { name: string; traces: readonly Attributes[] }[],
  layout: Attributes,
  leastHeight: number,
): Figure {
  const step = Math.max(leastHeight + NAME, (HEIGHT - MARGINS) / rows.length);
  const height = step * rows.length;
  const { title, ...yaxis } = layout.yaxis as Attributes;
  const axes = rows.map((_, k) => {
    const domain = [height - (k + 1) * step, height - k * step - NAME].map((at) => Math.max(0, at / height));
    const scale = { nticks: 4, ...yaxis, domain, ...(k > 0 && { matches: "y" }) };
    return [`yaxis${axisOf(k)}`, { ...scale, ...(k === (rows.length - 1) >> 1 && { title }) }];
  });
  const names = rows.map(({ name }, k) => ({
    ...panelName(name),
    xref: "paper",
    yref: `y${axisOf(k)} domain`,
  }));
  const above = (layout.annotations as Attributes[]).map((note) => ({ ...note, yref: "paper" }));
  return figure({
    data: rows.flatMap(({ traces }, k) => traces.map((trace) => ({ ...trace, yaxis: `y${axisOf(k)}` }))),
    layout: {
      ...layout,
      ...Object.fromEntries(axes),
      xaxis: { ...(layout.xaxis as Attributes), anchor: `y${axisOf(rows.length - 1)}` },
      annotations: [...above, ...names],
      height: height + MARGINS,
    },
  });
}

/** plotly.js calls its axes y, y2, y3, … */
function axisOf(panel: number): string {
  return panel === 0 ? "" : String(panel + 1);
}

/** An annotation above a panel's left corner. */
export function panelName(name: string): Attributes {
  return {
    x: 0,
    y: 1,
    xanchor: "left",
    yanchor: "bottom",
    showarrow: false,
    text: `<b>${literal(name)}</b>`,
  };
}

function withOneLegend(traces: readonly Attributes[]): Attributes[] {
  const listed = traces.filter(({ showlegend }) => showlegend !== false);
  return traces.map((trace) => ({
    ...trace,
    showlegend: trace === listed.find(({ legendgroup }) => legendgroup === trace.legendgroup),
  }));
}

/** Small print above a panel's right corner, to say what it leaves out. It goes in the layout's `annotations`. */
export function notes(sentences: readonly (string | false)[]): Attributes[] {
  const said = sentences.filter(Boolean).map(literal);
  const isLong = said.join(" ").length > LONGEST_NOTE;
  const text = said.join(isLong ? "<br>" : " ");
  const corner = { xref: "x domain", yref: "y domain", x: 1, y: 1, xanchor: "right", yanchor: "bottom" };
  const align = isLong && said.length > 1 && { align: "right" };
  return text ? [{ ...corner, text, ...align, showarrow: false, font: { size: 11 } }] : [];
}

/** The part of a layout that says how many of the points are drawn. It is empty if all are. */
export function ifThinned(drawn: number, count: number): Attributes {
  return drawn < count ? { annotations: notes([thinningNote(drawn, count)]) } : {};
}
