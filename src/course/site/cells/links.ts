// Where a notebook's links and images lead on the site.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { joinText } from "../../../formats/notebook/cells";
import { window } from "../../markup/dom";
import { escape, parsed } from "../../markup/html";
import { IMAGE_TYPES } from "../../markup/images";
import { isA, isHiddenOrOutside } from "../../sources/home";
import { isRemote, linkedPath } from "../../sources/linked-files";
import { shortHash } from "../../writing/hash";
import { href, pagePath, type Place } from "../place";

/** The address of the first image in a bundle, which becomes a file of the site. */
export function publishImage(
  bundle: Record<string, unknown> | undefined,
  { path, files }: Place,
): string | undefined {
  const [ending, type] = Object.entries(IMAGE_TYPES).find(([, each]) => bundle?.[each]) ?? [];
  if (!type) return undefined;
  const text = joinText(bundle?.[type]);
  // As a file, an SVG could be opened by itself, and its scripts would then run.
  if (type === "image/svg+xml")
    return `data:${type};base64,${text.includes("<") ? Buffer.from(standalone(text)).toString("base64") : escape(text)}`;
  const name = `assets/images/${shortHash(text)}${ending}`;
  files.set(name, Buffer.from(text, "base64"));
  return href(path, name);
}

/** An image must be XML that names its namespaces, which SVG that was written for an HTML page need not be. */
function standalone(svg: string): string {
  const element = !/<svg\s[^>]*\bxmlns\s*=/.test(svg) && parsed(svg).querySelector("svg");
  return element ? new window.XMLSerializer().serializeToString(element) : svg;
}

/** Points links at pages, and brings the files that they and the images need into the site. */
export function resolveLinks(
  body: Element,
  place: Place,
  attachments: Record<string, Record<string, unknown>> = {},
): void {
  for (const link of body.querySelectorAll("a[href]")) {
    const address = link.getAttribute("href") ?? "";
    if (isRemote(address) || /^(#|$)/.test(address)) continue;
    const local = localAddress(address, place);
    if (local) link.setAttribute("href", local);
    else link.removeAttribute("href");
  }
  for (const media of body.querySelectorAll("[src]")) {
    const address = media.getAttribute("src") ?? "";
    if (address.startsWith("data:")) continue;
    const local = resolveSource(address, place, attachments);
    const name = escape(media.getAttribute("alt") || address);
    if (local) media.setAttribute("src", local);
    else
      media.replaceWith(parsed(/^https?:/.test(address) ? `<a href="${escape(address)}">${name}</a>` : name));
  }
}

function resolveSource(
  address: string,
  place: Place,
  attachments: Record<string, Record<string, unknown>>,
): string | void {
  if (address.startsWith("attachment:")) {
    const name = unescape(address.slice("attachment:".length));
    return publishImage(attachments?.[name], place) ?? place.warn(`it has no attached image ${name}`);
  }
  if (!isRemote(address)) return localAddress(address, place);
  place.warn(
    `${address} is not shown, as the site asks nothing of the network. Save it beside the notebook.`,
  );
}

function localAddress(address: string, place: Place): string | void {
  const [, name, rest] = /^([^?#]*)(.*)$/s.exec(address) as string[];
  const path = linkedPath(place, name);
  if (!isA("isFile", join(place.root, path))) return place.warn(`there is no file ${unescape(name)}`);
  if (isHiddenOrOutside(place, path))
    return place.warn(`${unescape(name)} is hidden or lies outside the folder, so it is not published`);
  if (!path.endsWith(".ipynb")) place.linked.set(path, readFileSync(join(place.root, path)));
  else if (!place.reach(path)) return place.warn(`${unescape(name)} is not published, so its link is gone`);
  return href(place.path, pagePath(path)) + rest;
}
