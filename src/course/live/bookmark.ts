import { ROOT } from "./parts";
import { browserStore } from "./site";

/** Where the reader last was: a page and a heading, from the course's folder. */
export interface Bookmark {
  readonly address: string;
  readonly title: string;
}

const KEY = `trellium ${JSON.stringify([ROOT.pathname, ""])} bookmark`;

export const keptBookmark = (): Bookmark | undefined => browserStore.all(KEY).get("") as Bookmark | undefined;

/** Notes the section that the reader is in, for the front page to lead back to. */
export function keepBookmark(title: string): void {
  let last: string | undefined;
  function note(): void {
    const heading = [...document.querySelectorAll("article > h2[id]")].findLast(
      (each) => each.getBoundingClientRect().top < innerHeight / 2,
    );
    const address =
      location.pathname.slice(ROOT.pathname.length) + (heading ? `#${encodeURIComponent(heading.id)}` : "");
    if (address !== last) browserStore.set(KEY, { address, title } satisfies Bookmark);
    last = address;
  }
  note();
  addEventListener("scroll", note, { passive: true });
}
