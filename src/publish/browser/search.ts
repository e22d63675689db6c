// Search is by substring, which also finds a Korean word with its particle, or part of a function's name.

export interface Passage {
  readonly address: string;
  readonly title: string;
  readonly text: string;
}

const MOST_RESULTS = 50;

const fold = (text: string): string => text.normalize("NFC").toLowerCase();
const countIn = (text: string, word: string): number => fold(text).split(word).length - 1;

/** The passages that have all the words. A word in the title counts for more. */
function find(passages: readonly Passage[], words: readonly string[]): Passage[] {
  const scored = passages.map((passage) => ({
    passage,
    counts: words.map((word) => 5 * countIn(passage.title, word) + countIn(passage.text, word)),
  }));
  return scored
    .filter(({ counts }) => counts.length > 0 && !counts.includes(0))
    .sort((a, b) => Math.min(...b.counts) - Math.min(...a.counts))
    .map(({ passage }) => passage);
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function resultOf({ address, title, text }: Passage, word: string): HTMLElement {
  const found = fold(text).indexOf(word);
  const [start, end] = found < 0 ? [0, 0] : [found, found + word.length];
  const before = text.slice(0, start).replace(/^[^]+\s([^]{60,})$/, "… $1");
  const after = text.slice(end).replace(/^([^]{120,}?)\s[^]+$/, "$1 …");
  const link = Object.assign(element("a", title), { href: address });
  return element("li", link, element("p", before, element("mark", text.slice(start, end)), after));
}

export function startSearch(passages: readonly Passage[]): void {
  const box = document.querySelector("header input") as HTMLInputElement;
  function update(): void {
    const words = fold(box.value).split(/\s+/).filter(Boolean);
    const found = find(passages, words);
    const count = found.length === 1 ? "1 passage" : `${found.length} passages`;
    document
      .querySelector("[role=status]")
      ?.replaceChildren(words.length > 0 ? `${count} with “${box.value}”` : "Type in the box above.");
    document
      .querySelector(".results")
      ?.replaceChildren(...found.slice(0, MOST_RESULTS).map((passage) => resultOf(passage, words[0])));
  }
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", update);
  box.focus();
  update();
}
