// Markdown and formulas, as a part that loads when an output first has them.
import { newTypesetter } from "../site/formulas";
import { markdownRenderer } from "../site/markdown";

export const toHtml = markdownRenderer();
export const typeset = newTypesetter(() => undefined);
