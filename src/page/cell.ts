// One code cell on a page: its code, its buttons and its outputs.
import type { Values } from "../views/controls";
import type { Answer } from "./checker/messages";
import { CodeBox } from "./code-box";
import { button, element } from "./elements";
import type { ManifestCell } from "../publish/manifest";
import { OutputArea } from "./output-area";
import type { Kept } from "./work";

/** What a cell asks of the page. Slides can't add cells. */
export interface CellOwner {
  run(cell: CellView): unknown;
  move(cell: CellView, id: string, values: Values): Promise<unknown>;
  ask(cell: CellView, source: string, position?: number): Promise<Answer>;
  keep(cell: CellView): void;
  addAfter?(cell: CellView): void;
  remove(cell: CellView): void;
}

export class CellView {
  source: string;
  /** The lesson's text that the reader's edit began from. */
  base?: string;
  /** The source that gave the outputs that are shown, and its count if it ran here. */
  shown: { source?: string; count?: number };
  readonly area: OutputArea;
  private readonly box?: CodeBox;
  private readonly note = element("p", { className: "note", role: "status" });
  private readonly offer = element("div", { className: "offer", hidden: true });
  private readonly resetButton: HTMLButtonElement;

  /** `original` is undefined for a cell that the reader added. `bar` is null for one that a deck skips. */
  constructor(
    readonly id: string,
    readonly original: ManifestCell | undefined,
    private readonly block: HTMLElement | null,
    private readonly bar: HTMLElement | null,
    label: string,
    private readonly owner: CellOwner,
  ) {
    this.source = original?.source ?? "";
    this.shown = { source: original?.source };
    this.area = new OutputArea(
      (id, values) => owner.move(this, id, values),
      () => this.showFresh(),
    );
    const run = (): unknown => owner.run(this);
    const changed = (source: string): void => this.edit(source);
    if (block)
      this.box = new CodeBox(block, this.source, { label, run, changed, ask: owner.ask.bind(owner, this) });
    this.resetButton = original
      ? button("Reset cell", () => this.reset())
      : button("Delete cell", () => owner.remove(this));
    const add = owner.addAfter ? [button("Add cell", () => owner.addAfter?.(this), "quiet")] : [];
    bar?.classList.add("bar");
    bar?.append(button("Run", run, "run"), this.resetButton, ...add, this.note, this.offer);
    this.refresh();
  }

  get isEdited(): boolean {
    return this.source !== this.original?.source;
  }

  has(tag: string): boolean {
    return this.original?.tags.includes(tag) ?? false;
  }

  /** Without `kept`, it is the lesson's again. */
  restore(kept?: Kept): void {
    this.source = kept?.source ?? this.original?.source ?? "";
    this.base = kept?.base;
    this.box?.set(this.source);
    if (kept) this.box?.upgrade().catch(() => undefined);
    this.refresh();
  }

  say(message: string): void {
    this.note.textContent = message;
  }

  setState(state: "" | "waiting" | "running"): void {
    if (this.bar) Object.assign(this.bar, { ariaBusy: String(state !== "") }).dataset.state = state;
  }

  setPassed(isPassed: boolean): void {
    this.bar?.closest("details")?.classList.toggle("passed", isPassed);
  }

  begin(count: number): void {
    this.shown = { source: this.source, count };
    this.area.begin();
    this.refresh();
  }

  /** Back to the saved outputs. */
  async forgetOutputs(): Promise<void> {
    this.shown = { source: this.original?.source };
    this.area.begin();
    await this.area.draw();
    this.refresh();
  }

  /** A form for `input`. It goes when the cell ends. */
  ask(prompt: string, isPassword: boolean, answer: (value: string) => void): HTMLElement {
    const field = element("input", { type: isPassword ? "password" : "text" });
    const form = element(
      "form",
      { className: "question" },
      element("label", {}, `${prompt || "Your answer"} `, field),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      form.remove();
      answer(field.value);
    });
    (this.area.node.isConnected ? this.area.node : this.bar)?.after(form);
    this.reveal();
    field.focus();
    return form;
  }

  focus(): void {
    if (this.box) this.box.focus();
    else this.bar?.querySelector("button")?.focus();
  }

  /** Opens whatever it is folded in, and scrolls to it. */
  reveal(): void {
    this.bar?.closest("details")?.setAttribute("open", "");
    this.bar?.scrollIntoView({ block: "nearest" });
  }

  /** The last element of the article that belongs to this cell. */
  end(): Element {
    const last = [this.bar, this.area.node, ...this.saved()].findLast((node) => node?.isConnected) as Element;
    return last.closest("article > *") ?? last;
  }

  removeFromPage(): void {
    void this.forgetOutputs();
    this.block?.parentElement?.remove();
  }

  private edit(source: string): void {
    this.base ??= this.original?.source;
    this.source = source;
    if (!this.isEdited) this.base = undefined;
    this.say("");
    this.refresh();
    this.owner.keep(this);
  }

  private reset(): void {
    this.restore();
    this.say("");
    this.owner.keep(this);
    this.focus();
    void this.forgetOutputs();
  }

  private saved(): HTMLElement[] {
    return [...document.querySelectorAll<HTMLElement>(`[data-output="${this.original?.place}"]`)];
  }

  /** On slides, saved outputs that ran over to later slides stay there. */
  private showFresh(): void {
    const [saved, isFresh] = [this.saved(), this.shown.count !== undefined];
    if (!this.area.node.isConnected && !this.has("remove-output") && isFresh) {
      if (saved.length > 0 && saved[0].closest(".sheet") === this.bar?.closest(".sheet"))
        saved[0].before(this.area.node);
      else this.bar?.after(this.area.node);
    }
    for (const node of saved)
      node.hidden = isFresh && node.closest(".sheet") === this.area.node.closest(".sheet");
  }

  private refresh(): void {
    this.resetButton.hidden = !this.isEdited;
    this.area.node.classList.toggle("stale", this.shown.source !== this.source);
    for (const node of this.saved()) node.classList.toggle("stale", this.isEdited);
    const isOutdated = this.isEdited && this.base !== undefined && this.base !== this.original?.source;
    this.offer.hidden = !isOutdated;
    if (isOutdated && !this.offer.hasChildNodes()) this.offerNewText(this.original?.source ?? "");
  }

  private offerNewText(source: string): void {
    const keepMine = (): void => {
      this.base = source;
      this.edit(this.source);
      this.focus();
    };
    this.offer.append(
      element("p", {}, "The lesson has changed this cell since you edited it. It now reads:"),
      element("pre", {}, element("code", {}, source)),
      button("Use the new text", () => this.reset()),
      button("Keep mine", keepMine),
    );
  }
}
