import type { IRenderMime } from "@jupyterlab/rendermime-interfaces";
import { Widget } from "@lumino/widgets";
import { CONTROLS, type StoredControl, type StoredControls } from "../../src/notebook/mime";
import { KernelLink, type SessionContext } from "./link";

/** The sliders, choices and text boxes of `interact`. They are the browser's own, so they work by keyboard. */
export class ControlsView extends Widget implements IRenderMime.IRenderer {
  private readonly fields = this.node.appendChild(document.createElement("fieldset"));
  private readonly note = this.node.appendChild(document.createElement("p"));
  private stored?: StoredControls;
  private link?: KernelLink;

  constructor() {
    super();
    this.addClass("trellium-controls");
    this.note.role = "status";
  }

  async renderModel(model: IRenderMime.IMimeModel): Promise<void> {
    const stored = model.data[CONTROLS] as unknown as StoredControls;
    // The kernel echoes each move, and by then the reader's hand has moved on.
    if (stored.id !== undefined && stored.id === this.stored?.id) return;
    this.stored = stored;
    this.fields.replaceChildren(
      ...stored.controls.map((control) => field(control, (value) => this.link?.move(control.name, value))),
    );
    this.link?.dispose();
    this.link = undefined;
    this.connect();
  }

  override dispose(): void {
    this.link?.dispose();
    super.dispose();
  }

  protected override onAfterAttach(): void {
    this.connect();
  }

  private connect(): void {
    if (this.link || !this.stored || !this.isAttached) return;
    this.link = new KernelLink(sessionAround(this), this.stored.id, (whyStill) => {
      this.fields.disabled = whyStill !== undefined;
      this.note.textContent = whyStill ?? "";
    });
  }
}

/** Notebooks and consoles both keep their kernel in a `sessionContext`. */
function sessionAround(widget: Widget | null): SessionContext | undefined {
  if (!widget) return undefined;
  return (widget as { sessionContext?: SessionContext }).sessionContext ?? sessionAround(widget.parent);
}

function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: object,
): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), properties);
}

function inputFor(control: StoredControl): HTMLInputElement | HTMLSelectElement {
  if (control.type === "slider")
    return element("input", { type: "range", min: control.min, max: control.max, step: control.step });
  if (control.type !== "choice") return element("input", { type: "text", spellcheck: false });
  const select = element("select", {});
  select.append(...control.choices.map((choice) => new Option(choice, choice)));
  return select;
}

/** The notebook would take the arrow keys and letters as its own shortcuts. It still gets those with Ctrl or ⌘. */
function keepKeys(input: HTMLElement): void {
  const update = (event: Event): void => {
    const { ctrlKey, metaKey } = event as KeyboardEvent;
    input.toggleAttribute("data-lm-suppress-shortcuts", !ctrlKey && !metaKey);
  };
  for (const type of ["focus", "keydown", "keyup"]) input.addEventListener(type, update);
}

function field(control: StoredControl, moved: (value: string | number) => void): HTMLElement {
  const isSlider = control.type === "slider";
  const input = inputFor(control);
  const readout = element("span", { textContent: isSlider ? control.value : "", ariaHidden: "true" });
  input.value = String(control.value);
  keepKeys(input);
  input.addEventListener("input", () => {
    if (isSlider) readout.textContent = input.value;
    moved(isSlider ? Number(input.value) : input.value);
  });
  const label = element("label", {});
  label.append(element("span", { textContent: control.label }), input, readout);
  return label;
}
