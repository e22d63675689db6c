import { joinText, type Cell } from "../../formats/notebook/cells";
import { sanitised } from "../markup/html";
import { resolveLinks, type Files } from "../site/cells/links";
import { markdownRenderer } from "../markup/markdown";

const toHtml = markdownRenderer();

/** The files in `folder` that the cells show or link to, as a site finds them. `path` is their notebook's. */
export function linkedFiles(cells: readonly Cell[], folder: string, path: string): string[] {
  const linked: Files = new Map();
  const place = {
    folder,
    path,
    linked,
    files: new Map(),
    isLive: false,
    reach: () => false,
    warn: () => undefined,
  };
  for (const { cell_type, source, outputs = [] } of cells) {
    const shown = outputs.flatMap(({ data = {} }) => [
      joinText(data["text/html"]),
      toHtml(joinText(data["text/markdown"])),
    ]);
    for (const html of [cell_type === "code" ? "" : toHtml(joinText(source)), ...shown])
      if (/\b(src|href)\s*=/i.test(html)) resolveLinks(sanitised(html), place);
  }
  return [...linked.keys()];
}
