// Every way back to a reader's work: earlier versions, a downloaded notebook, and work kept for another address.
import { plural, TrelliumError } from "../../checks/errors";
import { button, codeText, element } from "./elements";
import type { LiveLesson } from "./lesson";
import type { OtherWork } from "./work/binders";
import type { Version } from "./work/entries";
import { layOut } from "./work/layout";
import { piecesIn } from "./work/notebook";

const AT_A_TIME = 30;
const KEPT_HERE =
  "Your work is kept only in this browser, which may clear it: Safari does after seven days without a visit. Download it to be safe, or to go on elsewhere.";

export class HistoryPanel {
  readonly node = element("div", { className: "panel", hidden: true });
  private readonly list = element("ul", { className: "history" });
  private most = AT_A_TIME;
  private drawn = "";

  constructor(private readonly lesson: LiveLesson) {
    const picker = element("input", { type: "file" });
    picker.addEventListener("change", async () => {
      for (const file of picker.files ?? []) await bringBack(file, lesson);
      picker.value = "";
    });
    const label = element("label", {}, "Bring back a downloaded notebook ", picker);
    this.node.append(element("p", {}, KEPT_HERE), label, this.list);
  }

  /** A list that is drawn anew loses the focus, and a click that has begun. */
  draw(): void {
    if (this.node.hidden) return;
    const { work } = this.lesson;
    const [versions, others] = [work.versions(), work.binders.others()];
    const state = JSON.stringify([versions.length, versions.at(-1), others, this.most]);
    if (state === this.drawn) return;
    this.drawn = state;
    const items = this.itemsFor(versions.toReversed());
    const more = button("Show earlier", () => [(this.most += AT_A_TIME), this.draw()]);
    const hadFocus = this.list.contains(document.activeElement);
    this.list.replaceChildren(
      ...items.slice(0, this.most).map((item) => item()),
      ...(items.length > this.most ? [element("li", {}, more)] : []),
      ...others.map((other) => element("li", {}, ...otherWork(other, this.lesson))),
    );
    if (hadFocus) this.list.querySelector("button")?.focus();
  }

  /** One for each text, and one for each action that took texts away. */
  private itemsFor(versions: readonly Version[]): (() => HTMLElement)[] {
    const seen = new Set<string | number>();
    return versions.flatMap((version) => {
      const { source, time, visit, thread } = version;
      const name = source === undefined ? time : JSON.stringify([thread, source]);
      if (seen.has(name) || (source === undefined ? visit : source.trim() === "")) return [];
      seen.add(name);
      if (source !== undefined) return [() => this.textItem(version)];
      const count = versions.filter((each) => each.time === time).length;
      const undo = button("Put back", () => this.lesson.undo(time));
      return [() => element("li", {}, `${when(time)} · ${plural(count, "cell")} reset or deleted `, undo)];
    });
  }

  private textItem(version: Version): HTMLElement {
    const { lesson } = this;
    const { cells } = lesson.work.manifest;
    const original = layOut(cells, [version]).find(({ piece }) => piece)?.original;
    const restore = (): void =>
      lesson.conclude(lesson.work.restore(version), "That version is back in its cell.");
    const isShown = lesson.work
      .pieces()
      .some(({ thread, source }) => thread === version.thread && source === version.source);
    return element(
      "li",
      {},
      `${when(version.time)} · ${original ? `cell ${cells.indexOf(original) + 1}` : "your own cell"} `,
      isShown ? "· on the page now" : button("Restore", restore),
      codeText(String(version.source)),
    );
  }
}

/** The first format kept no times, and those of its versions count from 0. */
function when(time: number): string {
  return time > 0
    ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })
    : "Earlier";
}

export function otherWork({ label, pieces }: OtherWork, lesson: LiveLesson): (Node | string)[] {
  const address = readable(label.root) + label.path.replace(/\.ipynb$/, "");
  function bring(): void {
    lesson.work.binders.settleOthers();
    lesson.bring(pieces, address);
  }
  const texts = pieces.map(({ source }) => codeText(String(source)));
  return [
    `This browser has work of yours on a lesson like this one, at ${address}. `,
    element("details", {}, element("summary", {}, `See its ${plural(pieces.length, "cell")}`), ...texts),
    button("Bring it here", bring),
  ];
}

function readable(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

export async function bringBack(file: File, lesson: LiveLesson): Promise<void> {
  try {
    lesson.bring(piecesIn(file.name, await file.text(), lesson.work), file.name);
  } catch (error) {
    const { message } = error as Error;
    lesson.say(error instanceof TrelliumError ? message : `${file.name} can't be read: ${message}`);
  }
}
