// Fits each slide to the screen, and starts reveal.js. What is too long goes on to further slides.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { FIGURE_WIDTH } from "../../notebook/mime";
import { figuresOnPage } from "./figures";

const [WIDTH, HEIGHT] = [1200, 680];
/** A slide shrinks this far to stay whole. */
const SMALLEST = 0.8;
/** And this far, to keep a formula or a figure with the words that lead into it. */
const SMALLEST_WITH_LEAD = 0.68;
/** A figure leaves room for a heading and two lines. */
const FIGURE_HEIGHT = 520;

/** A heading stays with what follows. So do folded code, controls, a derivation's title, and a sentence before its formula. */
function leadsInto(block: Element, next: Element): boolean {
  const isFormula = (element: Element): boolean => element.querySelector(".katex-display") !== null;
  return (
    block.matches("h1, h2, h3, details, .still, .title") ||
    (block.matches("p") && !isFormula(block) && (isFormula(next) || next.matches("details, figure")))
  );
}

/** A slide with no heading repeats the last one, so that the audience knows where it is. */
function repeatHeading(sheet: HTMLElement, before?: HTMLElement): void {
  const heading = before?.querySelector(":scope > :is(h2, h3)")?.cloneNode(true) as Element | undefined;
  if (!heading || sheet.firstElementChild?.matches("h1, h2, h3")) return;
  heading.removeAttribute("id");
  heading.classList.add("again");
  sheet.prepend(heading);
}

/** How many of `blocks` stay on their slide. */
function countThatStay(blocks: HTMLElement[]): number {
  const scaleOf = (count: number): number =>
    HEIGHT / (blocks[count - 1].offsetTop + blocks[count - 1].offsetHeight);
  const fits = (count: number): boolean => scaleOf(count) >= SMALLEST;
  const counts = blocks.map((_, k) => k + 1);
  const breaks = counts.filter((k) => k === blocks.length || !leadsInto(blocks[k - 1], blocks[k]));
  const count = breaks.findLast(fits) ?? breaks[0];
  if (scaleOf(count) >= SMALLEST_WITH_LEAD) return count;
  return counts.findLast((k) => fits(k) && !blocks[k - 1].matches("h1, h2, h3, details")) ?? count;
}

/** Moves what doesn't fit on `sheet` to a new slide after it. */
function split(sheet: HTMLElement): void {
  const blocks = [...sheet.children] as HTMLElement[];
  const cut = blocks.length > 0 ? countThatStay(blocks) : 0;
  if (cut === blocks.length) return;
  const slide = sheet.parentElement as HTMLElement;
  const next = slide.cloneNode(false) as HTMLElement;
  const rest = next.appendChild(sheet.cloneNode(false) as HTMLElement);
  rest.append(...blocks.slice(cut));
  repeatHeading(rest, sheet);
  next.append(...[...slide.querySelectorAll(":scope > .notes")].map((notes) => notes.cloneNode(true)));
  slide.after(next);
  split(rest);
}

function narrow(block: HTMLElement): void {
  block.style.zoom = String(Math.min(1, block.clientWidth / block.scrollWidth || 1));
}

function shrink(sheet: HTMLElement): void {
  sheet.style.transform = `scale(${Math.min(1, HEIGHT / sheet.offsetHeight)})`;
}

async function start(): Promise<void> {
  const sheets = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(".sheet")];
  // A derivation may break between its steps.
  for (const working of document.querySelectorAll(".sheet > .working")) {
    for (const line of working.children) {
      Object.assign((line as HTMLElement).dataset, (working as HTMLElement).dataset);
      if (line.matches("p") && line.childNodes.length === 1 && line.querySelector(":scope > :is(strong, em)"))
        line.classList.add("title");
    }
    working.replaceWith(...working.childNodes);
  }
  sheets().forEach((sheet, k, all) => repeatHeading(sheet, all[k - 1]));
  const figures = figuresOnPage().map((view) => {
    const scale = Math.min(WIDTH / FIGURE_WIDTH, FIGURE_HEIGHT / view.height);
    view.frame.style.width = `${FIGURE_WIDTH * scale}px`;
    return view.draw(FIGURE_WIDTH, scale, false);
  });
  await Promise.all(figures);
  // Laying the page out makes the browser ask for its fonts.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  document.querySelectorAll<HTMLElement>(".sheet :is(.katex-display, div.output)").forEach(narrow);
  sheets().forEach(split);
  for (const sheet of sheets()) {
    shrink(sheet);
    sheet.addEventListener("toggle", () => shrink(sheet), true);
  }
  await Reveal.initialize({
    width: WIDTH,
    height: HEIGHT,
    margin: 0.08,
    center: false,
    hash: true,
    navigationMode: "linear",
    slideNumber: "c/t",
    transition: "none",
    plugins: [Notes],
  });
}

addEventListener("load", () => void start());
