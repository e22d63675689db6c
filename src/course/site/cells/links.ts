// Where a notebook's links and images lead on the site.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, posix, relative, isAbsolute } from "node:path";
import { unescape } from "node:querystring";
import { joinText } from "../../../formats/notebook/cells";
import { window } from "../../markup/dom";
import { shortHash } from "../../writing/hash";
import { escape, parsed } from "../../markup/html";

/** The site's files by path. A path has / between its parts on every system. */
export type Files = Map<string, string | Uint8Array>;

/** One notebook's place in the site that is being built. */
export interface Place {
  readonly folder: string;
  /** Of the notebook, inside `folder`. */
  readonly path: string;
  /** Whether its cells are to run in the page, if they can. */
  readonly isLive: boolean;
  readonly files: Files;
  /** The files in `folder` that pages link to, by path. */
  readonly linked: Files;
  /** Asks for the page of a notebook that this one links to. False if it is not to be published. */
  reach(notebook: string): boolean;
  warn(warning: string): void;
}

const IMAGE_TYPES: Readonly<Record<string, string>> = {
  "image/svg+xml": "svg",
  "image/png": "png",
  "image/jpeg": "jpg",
  "image/gif": "gif",
  "image/webp": "webp",
};

export const pagePath = (notebook: string): string => notebook.replace(/\.ipynb$/, ".html");
export const deckPath = (notebook: string): string => notebook.replace(/\.ipynb$/, ".slides.html");

/** The address of one of the site's files, from another. It is relative, so the site can be put anywhere. */
export function href(from: string, to: string): string {
  return posix
    .relative(posix.dirname(`/${from}`), `/${to}`)
    .split("/")
    .map(encodeURIComponent)
    .join("/");
}

/** The address of the first image in a bundle, which becomes a file of the site. */
export function publishImage(
  bundle: Record<string, unknown> | undefined,
  { path, files }: Place,
): string | undefined {
  const type = Object.keys(IMAGE_TYPES).find((each) => bundle?.[each]);
  if (!type) return undefined;
  const text = joinText(bundle?.[type]);
  // As a file, an SVG could be opened by itself, and its scripts would then run.
  if (type === "image/svg+xml")
    return `data:${type};base64,${text.includes("<") ? Buffer.from(standalone(text)).toString("base64") : escape(text)}`;
  const name = `assets/images/${shortHash(text)}.${IMAGE_TYPES[type]}`;
  files.set(name, Buffer.from(text, "base64"));
  return href(path, name);
}

/** An image must be XML that names its namespaces, which SVG that was written for an HTML page need not be. */
function standalone(svg: string): string {
  const element = !/<svg\s[^>]*\bxmlns\s*=/.test(svg) && parsed(svg).querySelector("svg");
  return element ? new window.XMLSerializer().serializeToString(element) : svg;
}

const REMOTE = /^([a-z][a-z\d+.-]*:|[\\/]{2})/i;

/** Points links at pages, and brings the files that they and the images need into the site. */
export function resolveLinks(
  body: Element,
  place: Place,
  attachments: Record<string, Record<string, unknown>> = {},
): void {
  for (const link of body.querySelectorAll("a[href]")) {
    const address = link.getAttribute("href") ?? "";
    if (REMOTE.test(address) || /^(#|$)/.test(address)) continue;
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
  if (!REMOTE.test(address)) return localAddress(address, place);
  place.warn(
    `${address} is not shown, as the site asks nothing of the network. Save it beside the notebook.`,
  );
}

function localAddress(address: string, place: Place): string | void {
  const [, name, rest] = /^([^?#]*)(.*)$/s.exec(address) as string[];
  const path = posix.join(posix.dirname(place.path), unescape(name));
  const file = join(place.folder, path);
  if (!existsSync(file) || !statSync(file).isFile()) return place.warn(`there is no file ${unescape(name)}`);
  if (isHiddenOrOutside(path, place.folder))
    return place.warn(`${unescape(name)} is hidden or lies outside the folder, so it is not published`);
  if (!path.endsWith(".ipynb")) place.linked.set(path, readFileSync(file));
  else if (!place.reach(path)) return place.warn(`${unescape(name)} is not published, so its link is gone`);
  return href(place.path, pagePath(path)) + rest;
}

/** Such a file is never published. A symbolic link counts by its own path, and by where it leads. */
export function isHiddenOrOutside(path: string, folder: string): boolean {
  const inside = relative(realpathSync(folder), realpathSync(join(folder, path)));
  return isAbsolute(inside) || [inside, path].some((each) => /(^|[\\/])(\.|node_modules)/.test(each));
}
