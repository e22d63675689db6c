// A sheet holds what one slide shows. What is too long for it goes on to further slides.

export const [WIDTH, HEIGHT] = [1200, 680];
/** A list, a table or a text that is taller than this fits under no heading, so it may as well begin at once. */
const TALL = 0.8 * HEIGHT;
/** The margin or padding that closes a block that was cut. */
const EDGE = 20;

/** A place where a sheet can break: before `node`. What comes before it ends at `bottom`. */
interface Break {
  readonly node: Node;
  readonly bottom: number;
  readonly isGood: boolean;
}

/** A slide with no heading repeats the last one, so that the audience knows where it is. */
export function repeatHeading(sheet: HTMLElement, before?: HTMLElement): void {
  const last = [...(before?.querySelectorAll(":scope > :is(h2, h3)") ?? [])].at(-1);
  if (!last || sheet.firstElementChild?.matches("h1, h2, h3")) return;
  const heading = last.cloneNode(true) as Element;
  heading.removeAttribute("id");
  heading.classList.add("again");
  sheet.prepend(heading);
}

/** A fragment or a derivation may break between its steps. */
function childBlocks(parent: Element): Element[] {
  return [...parent.children].flatMap((child) =>
    child.matches(".fragment, .shown, .working") ? childBlocks(child) : [child],
  );
}

/** A heading stays with what follows. So do controls, and code with its Run button and its first output. */
function isBound(block: Element, next: Element): boolean {
  const isOutput = Boolean(
    next.closest("[data-output], figure, .output, .working, .still") ?? next.querySelector("[data-output]"),
  );
  return (
    block.matches("h1, h2, h3, h4, .still") ||
    next.matches("[data-bar]") ||
    (block.matches("details, [data-bar]") && isOutput)
  );
}

/** If there is room, a sentence stays with its formula or figure, a title with its derivation, and code with its output. */
function leadsInto(block: Element, next: Element): boolean {
  const isFormula = (element: Element): boolean => element.querySelector(".katex-display") !== null;
  if (block.matches("pre.code")) return next.matches(".output");
  if (block.matches(".working > div")) return true;
  if (!block.matches("p") || isFormula(block)) return false;
  const isTitle = block.childNodes.length === 1 && block.querySelector(":scope > :is(strong, em)") !== null;
  return isTitle || isFormula(next) || next.matches("details, figure");
}

const bottomEdge = (part: Element | Range): number => part.getBoundingClientRect().bottom;

/** Between the items of a list, the rows of a table and the lines of a text. Code that can be edited stays whole. */
function breaksInside(block: Element): Omit<Break, "isGood">[] {
  if (block.matches("details, figure, [data-code], [data-bar]")) return [];
  if (block.matches("pre")) return lineBreaks(block);
  const parts = block.querySelectorAll(
    "li + li, li .katex-display, tr + tr + tr:not(:last-child), :is(div.output, blockquote) > * + *",
  );
  // A row with fewer cells than the first lies under a cell that spans rows.
  const isSpanned = (part: Element): boolean =>
    part.matches("tr") && part.childElementCount < (part.parentElement?.children[0].childElementCount ?? 0);
  return [...parts]
    .filter((part) => !part.closest("details") && !isSpanned(part))
    .flatMap((node) => (node.matches(".katex-display") ? beforeTall(node) : between(node)));
}

function between(node: Element): Omit<Break, "isGood">[] {
  return [{ node, bottom: bottomEdge(node.previousElementSibling as Element) + EDGE }];
}

/** A formula that needs a whole slide parts from the words of its step. */
function beforeTall(node: Element): Omit<Break, "isGood">[] {
  const { top, height } = node.getBoundingClientRect();
  const hasWords = top - (node.closest("li") ?? node).getBoundingClientRect().top > EDGE;
  return height > TALL && hasWords ? [{ node, bottom: top }] : [];
}

function lineBreaks(pre: Element): Omit<Break, "isGood">[] {
  const lines = [];
  const walker = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode as Text;
    const end = text.data.indexOf("\n") + 1;
    if (end === 0) continue;
    const line = new Range();
    const node = text.splitText(end);
    line.selectNode(text);
    lines.push({ node, bottom: bottomEdge(line) + EDGE });
    // No more can fit, and an output may have thousands of lines.
    if (lines.length > 40) break;
  }
  return lines;
}

function findBreaks(sheet: HTMLElement): Break[] {
  return childBlocks(sheet).flatMap((block, k, blocks) => {
    const isGood = block.getBoundingClientRect().height > TALL;
    const inside = breaksInside(block).map((place) => ({ ...place, isGood }));
    const before = blocks[k - 1];
    if (!before || isBound(before, block)) return inside;
    return [{ node: block, bottom: bottomEdge(before), isGood: !leadsInto(before, block) }, ...inside];
  });
}

/** Takes `node` and all that follows out of `sheet`. An element that is cut in two keeps its attributes in both. */
function cutFrom(node: Node, sheet: HTMLElement): DocumentFragment {
  const parent = node.parentElement as HTMLElement;
  if (parent.matches(".fragment, .shown, .working") && parent.firstElementChild === node)
    return cutFrom(parent, sheet);
  const rest = new DocumentFragment();
  const siblings: Node[] = [...parent.childNodes];
  rest.append(...siblings.slice(siblings.indexOf(node)));
  if (parent === sheet) return rest;
  const sequel = parent.cloneNode(false) as HTMLElement;
  sequel.removeAttribute("id");
  // A table repeats its head, and a list goes on counting.
  sequel.append(parent.querySelector(":scope > thead")?.cloneNode(true) ?? "", rest);
  if (parent instanceof HTMLOListElement) {
    const isItemCut = sequel.firstElementChild?.matches(".sequel");
    sequel.setAttribute("start", String(parent.start + parent.childElementCount - (isItemCut ? 1 : 0)));
  }
  sequel.classList.add("sequel");
  parent.after(sequel);
  return cutFrom(sequel, sheet);
}

/** Moves what doesn't fit on `sheet` to new slides after it. */
export function split(sheet: HTMLElement): void {
  let rest = splitOnce(sheet);
  while (rest) rest = splitOnce(rest);
}

function splitOnce(sheet: HTMLElement): HTMLElement | undefined {
  if (sheet.scrollHeight <= HEIGHT) return undefined;
  const breaks = findBreaks(sheet);
  const fitting = breaks.filter(({ bottom }) => bottom <= sheet.getBoundingClientRect().top + HEIGHT);
  const chosen = fitting.findLast(({ isGood }) => isGood) ?? fitting.at(-1) ?? breaks[0];
  if (!chosen) return undefined;
  const slide = sheet.parentElement as HTMLElement;
  const next = slide.cloneNode(false) as HTMLElement;
  const rest = next.appendChild(sheet.cloneNode(false) as HTMLElement);
  rest.append(cutFrom(chosen.node, sheet));
  // A slide doesn't begin blank.
  rest.firstElementChild?.classList.replace("fragment", "shown");
  repeatHeading(rest, sheet);
  next.append(...[...slide.querySelectorAll(":scope > .notes")].map((notes) => notes.cloneNode(true)));
  slide.after(next);
  return rest;
}
