// Markdown and formulas, as a part that loads when an output first has them.
import { newTypesetter } from "../publish/formulas";
import { markdownRenderer } from "../publish/markdown";

export const toHtml = markdownRenderer();
export const typeset = newTypesetter(() => undefined);
