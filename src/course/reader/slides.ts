// Fits each slide to the screen, at a size that a hall can read, and starts reveal.js.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { findSlider } from "../../figures/base/frames";
import { figureHeight } from "../../cells/views/plot";
import { eachFigure, type FigureView } from "./figures";
import { HEIGHT, repeatHeading, split, WIDTH } from "./sheets";

/** A figure is enlarged so that its text is 20 px, or at the least 17 px where it is too tall for that. */
const [SCALE, LEAST_SCALE] = [1.55, 1.3];
/** The most that a figure claims before the slides are split. It leaves room for a heading, "Code" and "Run". */
const FIGURE_ROOM = 530;
/** A formula or a table that is too wide, or a formula that is too tall, shrinks this far and then scrolls. */
const SMALLEST = 0.7;

const clamp = (x: number, low: number, high: number): number => Math.max(low, Math.min(high, x));

/** A figure can give up a third of its plot's height. Its title, axis and slider keep theirs. */
function leastHeight({ figure }: FigureView): number {
  const [height, fixed] = [figureHeight(figure), findSlider(figure) ? 200 : 110];
  return height <= 280 || !figure.data?.length ? height : height - (height - fixed) / 3 - 20;
}

function claimRoom(view: FigureView): void {
  const least = leastHeight(view);
  view.frame.style.height = `${clamp(FIGURE_ROOM, least * LEAST_SCALE, least * SCALE)}px`;
}

/** Draws a figure in the room that it claimed, and in what its slide has to spare. */
function draw(view: FigureView): Promise<unknown> {
  const { frame, figure } = view;
  // A slide that is out of sight has no height to go by.
  const used = frame.closest(".sheet")?.scrollHeight || HEIGHT;
  const room = parseFloat(frame.style.height) + Math.max(0, HEIGHT - 1 - used);
  const scale = Math.min(SCALE, room / leastHeight(view));
  const height = Math.min(figureHeight(figure), room / scale);
  frame.style.height = `${height * scale}px`;
  const margin = { t: 40, ...(figure.layout?.margin as object) };
  const layout = { ...figure.layout, height, margin };
  return view.draw({ ...figure, layout }, { width: WIDTH / scale, dark: false }, scale);
}

function shrink(block: HTMLElement): void {
  const down = block.matches(".katex-display") ? (HEIGHT - 90) / block.offsetHeight : 1;
  block.style.zoom = String(clamp(Math.min(down, block.clientWidth / block.scrollWidth || 1), SMALLEST, 1));
}

/** The up and down keys scroll what is too long for its slide, and at its end they turn the slide. */
function scrollOrTurn(direction: 1 | -1): void {
  for (const box of Reveal.getCurrentSlide().querySelectorAll(".sheet, pre")) {
    const before = box.scrollTop;
    box.scrollTop += (direction * HEIGHT) / 3;
    if (box.scrollTop !== before) return;
  }
  if (direction > 0) Reveal.next();
  else Reveal.prev();
}

async function start(): Promise<void> {
  await (window as { trelliumReady?: Promise<unknown> }).trelliumReady;
  // The speaker's window lacks our styles and scripts. There, a formula is its MathML alone.
  for (const part of document.querySelectorAll(".notes :is(.katex-html, .mathjax > svg)")) part.remove();
  const sheets = [...document.querySelectorAll<HTMLElement>(".sheet")];
  sheets.forEach((sheet, k) => repeatHeading(sheet, sheets[k - 1]));
  // Laying the page out makes the browser ask for its fonts.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  let waiting: FigureView[] | undefined = [];
  eachFigure((view) => {
    claimRoom(view);
    if (waiting) waiting.push(view);
    else void draw(view);
  });
  document.querySelectorAll<HTMLElement>(".sheet :is(.katex-display, div.output)").forEach(shrink);
  sheets.forEach(split);
  const drawings = waiting.map(draw);
  waiting = undefined;
  await Promise.all(drawings);
  // With this class, reveal.js leaves printing to our style sheet.
  document.documentElement.classList.add("print-pdf");
  await Reveal.initialize({
    width: WIDTH,
    height: HEIGHT,
    margin: 0.08,
    center: false,
    hash: true,
    navigationMode: "linear",
    slideNumber: "c/t",
    transition: "none",
    keyboard: { 38: () => scrollOrTurn(-1), 40: () => scrollOrTurn(1) },
    pdfSeparateFragments: false,
    plugins: [Notes],
  });
}

addEventListener("load", () => void start());
