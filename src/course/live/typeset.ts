// Markdown and formulas, as a part that loads when an output first has them.
import { newTypesetter } from "../markup/typesetter";
import { markdownRenderer } from "../markup/markdown";

export const toHtml = markdownRenderer();
export const typeset = newTypesetter(() => undefined);
