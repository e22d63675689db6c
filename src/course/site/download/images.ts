// A downloaded notebook has no files beside it, so its images go inside it.
import { posix } from "node:path";
import { joinText, type Cell } from "../../../formats/notebook/cells";
import { parsed } from "../../markup/html";
import { IMAGE_TYPES } from "../../markup/images";
import { markdownRenderer } from "../../markup/markdown";
import { linkedPath } from "../../sources/linked-files";
import { shortHash } from "../../writing/hash";
import type { Place } from "../place";

const toHtml = markdownRenderer();

/** JupyterLab shows no attachment of these types, but does show a data: address. */
const NOT_ATTACHABLE = /svg|avif/;

/** What may be an address: in ![…](…), in […]: …, or in src=…. Only rendering shows whether it is an image's. */
const ADDRESS =
  /(?<=\]\(\s*|\]:\s*)(?:<[^<>\n]+>|(?:\\.|[^\s()\\]|\((?:[^\s()]|\([^\s()]*\))*\))+)|(?<=\bsrc\s*=\s*)(?:"[^"]+"|'[^']+'|[^\s"'>]+)/gi;

/** Takes only the files that the lesson's page has published, so call it after that is rendered. */
export function withImagesInside(cell: Cell, place: Place): Cell {
  if (cell.cell_type !== "markdown") return cell;
  const text = joinText(cell.source);
  if (!/!\[|<img/i.test(text)) return cell;
  const attachments = { ...cell.attachments };
  const source = text.replace(ADDRESS, (written: string, start: number) => {
    const spelled = (address: string): string => (/^["']/.test(written) ? `"${address}"` : address);
    const path = imageAt(text, start, written.length, spelled("?"), place);
    const [bytes, ending] = [place.linked.get(path), posix.extname(path).toLowerCase()];
    if (!bytes || !IMAGE_TYPES[ending]) return written;
    const base64 = Buffer.from(bytes).toString("base64");
    if (NOT_ATTACHABLE.test(ending)) return spelled(`data:${IMAGE_TYPES[ending]};base64,${base64}`);
    // A plain name needs no escaping, on which viewers disagree.
    const name = `${shortHash(base64)}${ending}`;
    attachments[name] = { [IMAGE_TYPES[ending]]: base64 };
    return spelled(`attachment:${name}`);
  });
  return source === text ? cell : { ...cell, source, attachments };
}

/** The path of the image whose address changes when this stretch of the text does, or "" if none does. */
function imageAt(text: string, start: number, length: number, other: string, place: Place): string {
  const changed = addressesIn(text.slice(0, start) + other + text.slice(start + length));
  const address = addressesIn(text).find((each, k) => changed[k] !== each);
  return address ? linkedPath(place, address) : "";
}

function addressesIn(markdown: string): string[] {
  return [...parsed(toHtml(markdown)).querySelectorAll("img")].map(
    (image) => image.getAttribute("src") ?? "",
  );
}
