// A lesson's cells on a page or on slides, with the reader's work on them.
import { uniqueId } from "../notebook/host";
import type { Values } from "../views/controls";
import { CellView, type CellOwner } from "./cell";
import { ask } from "./checker/client";
import type { Answer } from "./checker/messages";
import { element } from "./elements";
import { FileStore } from "./file-store";
import type { Manifest } from "../publish/manifest";
import { Session, type SessionOwner } from "./session";
import { Store } from "./storage";
import { workOn, type Kept } from "./work";

export interface Messages {
  /** `undo` is offered beside the message. */
  say(message: string, undo?: () => void): void;
  /** For when the browser can't keep the reader's work. */
  warnOfLoss(): void;
}

export class LiveLesson implements CellOwner, SessionOwner {
  readonly cells: CellView[];
  readonly files: FileStore;
  readonly session: Session;
  readonly addAfter?: (cell: CellView) => void;
  private readonly store: Store;
  /** Where each added cell belongs. */
  private readonly places = new Map<CellView, Pick<Kept, "after" | "rank">>();
  /** The checker is large, and loads only for a reader who edits. */
  private hasEdited = false;

  /** Slides show the lesson as it was published, and keep no work. */
  constructor(
    readonly manifest: Manifest,
    readonly keepsLayout: boolean,
    private readonly messages: Messages,
  ) {
    this.store = new Store(manifest.path, () => messages.warnOfLoss(), !keepsLayout);
    this.files = new FileStore(manifest);
    this.session = new Session(this, this.files);
    if (!keepsLayout) this.addAfter = (cell) => this.add(cell);
    this.cells = manifest.cells.map((cell, k) => {
      const [block, bar] = ["code", "bar"].map((mark) =>
        document.querySelector<HTMLElement>(`[data-${mark}="${cell.place}"]`),
      );
      return new CellView(cell.id, cell, block, bar, `Code of cell ${k + 1}`, this);
    });
    this.restore();
  }

  say(message: string): void {
    this.messages.say(message);
  }

  run(cell: CellView): unknown {
    return this.session.run(cell);
  }

  move(cell: CellView, id: string, values: Values): Promise<unknown> {
    return this.session.move(cell, id, values);
  }

  async ask(cell: CellView, source: string, position?: number): Promise<Answer> {
    if (!this.hasEdited && position === undefined) return {};
    const above = this.cells.slice(0, this.cells.indexOf(cell)).map((each) => each.source);
    // Completions are asked for again only if the reader leaves the word.
    return ask({ above, source, position }, () => position === undefined && cell.source !== source);
  }

  keep(cell: CellView): void {
    this.hasEdited ||= cell.source !== "";
    const { source, base, original } = cell;
    this.store.set(
      `cell ${cell.id}`,
      cell.isEdited ? { source, base, place: original?.place, ...this.places.get(cell) } : undefined,
    );
  }

  checked(cell: CellView, isPassed: boolean): void {
    this.store.set(`passed ${cell.id}`, isPassed || undefined);
    cell.setPassed(isPassed);
  }

  remove(cell: CellView): void {
    const before = this.cells[this.cells.indexOf(cell) - 1];
    this.forget((name) => name === `cell ${cell.id}`, "The cell is deleted.");
    before?.focus();
  }

  async reset(): Promise<void> {
    await this.session.restart();
    for (const cell of this.cells) cell.say("");
    await Promise.all(this.cells.map((cell) => cell.forgetOutputs()));
    this.forget(() => true, "The page is as it was published.");
  }

  private forget(isChosen: (name: string) => boolean, message: string): void {
    const chosen = [...this.store.all()].filter(([name]) => isChosen(name));
    const change = (isKept: boolean): void => {
      for (const [name, value] of chosen) this.store.set(name, isKept ? value : undefined);
      this.restore();
    };
    change(false);
    this.messages.say(message, chosen.length > 0 ? () => change(true) : undefined);
  }

  /** Makes the page agree with what is kept. */
  private restore(): void {
    const [work, passed] = [workOn(this.manifest.cells, this.store), this.store.all("passed ")];
    for (const cell of this.cells.filter(({ original, id }) => !original && !work.has(id))) {
      this.cells.splice(this.cells.indexOf(cell), 1);
      cell.removeFromPage();
    }
    for (const [id, kept] of work) if (!this.cells.some((cell) => cell.id === id)) this.insert(id, kept);
    for (const cell of this.cells) {
      cell.restore(work.get(cell.id));
      cell.setPassed(passed.has(cell.id));
    }
  }

  private add(above: CellView): void {
    const { after = above.id, rank = 0 } = this.places.get(above) ?? {};
    const next = this.places.get(this.cells[this.cells.indexOf(above) + 1])?.rank ?? rank + 2;
    const cell = this.insert(`added-${uniqueId()}`, {
      after: above.original ? above.id : after,
      rank: (rank + next) / 2,
    });
    this.keep(cell);
    cell.focus();
  }

  /** A cell whose place in the lesson is gone goes at the end. */
  private insert(id: string, { after, rank = 0 }: Pick<Kept, "after" | "rank">): CellView {
    const [block, bar] = [element("pre", { className: "code" }), element("div")];
    const holder = element("div", { className: "added" }, block, bar);
    const cell = new CellView(id, undefined, block, bar, "Code of your own cell", this);
    const above = this.cells.findLast((each) => {
      const place = this.places.get(each);
      return each.id === after || (place && place.after === after && (place.rank ?? 0) <= rank);
    });
    if (above) above.end().after(holder);
    else document.querySelector("article")?.append(holder);
    if (!above)
      cell.say("This is your work. The cell that it was in, or followed, is no longer in the lesson.");
    this.cells.splice(above ? this.cells.indexOf(above) + 1 : this.cells.length, 0, cell);
    this.places.set(cell, { after, rank });
    return cell;
  }
}
