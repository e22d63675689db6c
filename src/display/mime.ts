/** One output in several forms, by MIME type. A front end shows the richest that it knows. */
export type Bundle = Record<string, unknown>;

export const PLOTLY = "application/vnd.plotly.v1+json";
/** Marks a plotly figure as Trellium's, so that our extension draws it even beside Python plotly's. */
export const FIGURE = "application/vnd.trellium.figure.v1+json";
export const SNAPSHOT = "image/png";
/** The width of a snapshot, in pixels, and the widest that a figure is drawn. */
export const FIGURE_WIDTH = 760;

/** The controls of `interact`. The pictures that they change are ordinary outputs after this one. */
export const CONTROLS = "application/vnd.trellium.controls.v1+json";
export const CONTROLS_COMM = "trellium.controls";

/** Marks what `checkAnswer` shows, and says whether the answer was right. */
export const VERDICT = "application/vnd.trellium.verdict.v1+json";

export const verdictIn = (bundle?: Bundle): { isRight: boolean } | undefined =>
  bundle?.[VERDICT] as { isRight: boolean } | undefined;

/** In an output's metadata, its display id. Jupyter forgets those when a cell is moved or the page reloaded. */
export const DISPLAY_ID = "trellium/display";

export type StoredControl = { name: string; label: string } & (
  | { type: "slider"; value: number; min: number; max: number; step: number }
  | { type: "choice"; value: string; choices: readonly string[] }
  | { type: "text"; value: string }
);

export interface StoredControls {
  /** Names the `render` function in the kernel. Absent if the kernel can't rerun it. */
  id?: string;
  controls: StoredControl[];
}

/** In an output's metadata, marks a progress bar, which depends on timing and so is never compared. */
export const PROGRESS = "trellium/progress";
