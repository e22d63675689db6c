// What a page of the site does once it has loaded.
import { FIGURE_WIDTH } from "../../notebook/mime";
import { figuresOnPage } from "./figures";
import { startSearch, type Passage } from "./search";

/** Any narrower, a figure's labels would collide, so on a phone it is shrunk whole. */
const NARROWEST = 520;
const PAPER_WIDTH = 660;

function startFigures(): void {
  const dark = matchMedia("screen and (prefers-color-scheme: dark)");
  for (const view of figuresOnPage()) {
    let room = 0;
    function draw(): void {
      room = view.frame.clientWidth;
      const width = Math.max(NARROWEST, Math.min(FIGURE_WIDTH, room));
      if (room > 0) void view.draw(width, Math.min(1, room / width), dark.matches);
    }
    draw();
    new ResizeObserver(() => view.frame.clientWidth !== room && requestAnimationFrame(draw)).observe(
      view.frame,
    );
    dark.addEventListener("change", draw);
    addEventListener("beforeprint", () => void view.draw(PAPER_WIDTH, 1, false));
    addEventListener("afterprint", draw);
  }
}

function addCopyButton(block: Element): void {
  const button = Object.assign(document.createElement("button"), { textContent: "Copy", ariaLive: "polite" });
  const code = block.querySelector("code") ?? block;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A site on plain http has no clipboard.
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  block.append(button);
}

/** Paper can't scroll, so each formula and table learns how far it must shrink to fit there. */
function measureForPaper(): void {
  for (const block of document.querySelectorAll<HTMLElement>(".katex-display, div.output")) {
    const overflow =
      block.scrollWidth > block.clientWidth ? block.scrollWidth : block.firstElementChild?.clientWidth;
    block.style.setProperty("--paper-zoom", String(Math.min(1, (PAPER_WIDTH - 30) / (overflow || 1))));
  }
}

const contents = document.querySelector<HTMLDetailsElement>(".contents details");
const wide = matchMedia("(min-width: 1100px)");
const foldContents = (): unknown => contents?.toggleAttribute("open", wide.matches);
wide.addEventListener("change", foldContents);
foldContents();
document.querySelectorAll("pre.code").forEach(addCopyButton);
void document.fonts.ready.then(measureForPaper);
startFigures();
const { trelliumPassages } = window as { trelliumPassages?: Passage[] };
if (Array.isArray(trelliumPassages)) startSearch(trelliumPassages);
