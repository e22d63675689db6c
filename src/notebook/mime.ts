/** One output in several forms, by MIME type. A front end shows the richest that it knows. */
export type Bundle = Record<string, unknown>;

export const PLOTLY = "application/vnd.plotly.v1+json";
/** Marks a plotly figure as Trellium's, so that our extension draws it even beside Python plotly's. */
export const FIGURE = "application/vnd.trellium.figure.v1+json";
export const SNAPSHOT = "image/png";
/** The width of a snapshot, in pixels, and the widest that a figure is drawn. */
export const FIGURE_WIDTH = 760;
