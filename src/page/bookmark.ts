import { ROOT } from "./parts";
import { Store, type Bookmark } from "./storage";

/** Notes the section that the reader is in, for the front page to lead back to. */
export function keepBookmark(title: string, refused: () => void): void {
  const store = new Store("", refused);
  let last: string | undefined;
  function note(): void {
    const heading = [...document.querySelectorAll("article > h2[id]")].findLast(
      (each) => each.getBoundingClientRect().top < innerHeight / 2,
    );
    const address =
      location.pathname.slice(ROOT.pathname.length) + (heading ? `#${encodeURIComponent(heading.id)}` : "");
    if (address !== last) store.set("bookmark", { address, title } satisfies Bookmark);
    last = address;
  }
  note();
  addEventListener("scroll", note, { passive: true });
}
