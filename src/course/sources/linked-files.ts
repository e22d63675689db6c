// The files that a notebook's prose and outputs show or link to.
import { posix } from "node:path";
import { unescape } from "node:querystring";
import { joinText, type Cell } from "../../formats/notebook/cells";
import { sanitised } from "../markup/html";
import { markdownRenderer } from "../markup/markdown";
import { usable, type Home } from "./home";

const toHtml = markdownRenderer();

export const isRemote = (address: string): boolean => /^([a-z][a-z\d+.-]*:|[\\/]{2})/i.test(address);

/** The path in the course to which an address leads. */
export function linkedPath({ folder }: Home, address: string): string {
  return posix.join(folder, unescape(address.replace(/[?#].*/s, "")));
}

export function linkedFiles(home: Home, cells: readonly Cell[]): string[] {
  const paths = cells
    .flatMap(htmlOf)
    .filter((html) => /\b(src|href)\s*=/i.test(html))
    .flatMap((html) => [...sanitised(html).querySelectorAll("a[href], [src]")])
    .map((element) => element.getAttribute("src") ?? element.getAttribute("href") ?? "")
    .filter((address) => !isRemote(address))
    .map((address) => linkedPath(home, address));
  return usable(home, paths);
}

function htmlOf({ cell_type, source, outputs = [] }: Cell): string[] {
  if (cell_type !== "code") return [toHtml(joinText(source))];
  return outputs.flatMap(({ data = {} }) => [
    joinText(data["text/html"]),
    toHtml(joinText(data["text/markdown"])),
  ]);
}
