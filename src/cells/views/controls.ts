// The controls of `interact` in a browser. They are the browser's own, so they work by keyboard.
import type { StoredControl } from "../../display/mime";

export type Values = Record<string, string | number>;

const STOPPED = "Stopped, so the controls are back at the values of this picture.";

export class ControlsView {
  private readonly fields = element("fieldset");
  private readonly note = element("p", { role: "status" });
  private setters: ((control: StoredControl) => void)[] = [];
  /** The values that the pictures were drawn for. */
  private drawn: readonly StoredControl[] = [];
  private unsent: Values = {};
  private isWaiting = false;

  /** `redraw` calls `show` if it draws the pictures for the new values, and then settles. */
  constructor(
    holder: HTMLElement,
    private readonly redraw: (values: Values) => Promise<unknown>,
  ) {
    holder.classList.add("trellium-controls");
    holder.append(this.fields, this.note);
  }

  /** The first call makes the fields, and later ones set their values. */
  show(controls: readonly StoredControl[]): void {
    if (this.drawn.length === 0)
      this.setters = controls.map((control) =>
        addField(this.fields, control, (value) => void this.move(control.name, value)),
      );
    this.drawn = controls;
    // By the time that a move is drawn, the reader's hand may have moved on.
    if (!this.isWaiting) controls.forEach((control, k) => this.setters[k](control));
  }

  /** Locks the controls and says why or, with no reason, frees them. */
  setStill(why?: string): void {
    this.fields.disabled = why !== undefined;
    this.note.textContent = why ?? "";
  }

  /** One move is drawn at a time. Of those made meanwhile, only each control's latest is sent. */
  private async move(name: string, value: string | number): Promise<void> {
    this.unsent = { ...this.unsent, [name]: value };
    if (this.isWaiting) return;
    this.isWaiting = true;
    let isStopped = false;
    while (Object.keys(this.unsent).length > 0 && !isStopped) {
      const { unsent, drawn } = this;
      this.unsent = {};
      await this.redraw(unsent).catch(() => undefined);
      isStopped = this.drawn === drawn;
    }
    [this.unsent, this.isWaiting] = [{}, false];
    this.show(this.drawn);
    if (!this.fields.disabled) this.note.textContent = isStopped ? STOPPED : "";
  }
}

function element<K extends keyof HTMLElementTagNameMap>(tag: K, properties = {}): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), properties);
}

/** Returns a function that sets the field. */
function addField(
  fields: HTMLElement,
  control: StoredControl,
  moved: (value: string | number) => void,
): (control: StoredControl) => void {
  const input = inputFor(control);
  const readout = element("span", { ariaHidden: "true" });
  const label = fields.appendChild(element("label"));
  label.append(element("span", { textContent: control.label }), input, readout);
  function set(next: StoredControl): void {
    control = next;
    if (control.type === "slider") {
      hold(input as HTMLInputElement, control.value, control.step);
      readout.textContent = String(Number(control.value.toPrecision(10)));
    } else if (input.value !== control.value) input.value = control.value;
  }
  input.addEventListener("input", () => {
    const value = control.type === "slider" ? stepped(input as HTMLInputElement, control) : input.value;
    set({ ...control, value } as StoredControl);
    moved(value);
  });
  return set;
}

function inputFor(control: StoredControl): HTMLInputElement | HTMLSelectElement {
  if (control.type === "slider")
    return element("input", { type: "range", min: control.min, max: control.max });
  if (control.type !== "choice") return element("input", { type: "text", spellcheck: false });
  const select = element("select");
  select.append(...control.choices.map((choice) => new Option(choice, choice)));
  return select;
}

/** A browser rounds a slider to its steps, so one that starts between two has no steps until it moves. */
function hold(slider: HTMLInputElement, value: number, step: number): void {
  Object.assign(slider, { step, value });
  if (slider.valueAsNumber !== value) Object.assign(slider, { step: "any", value });
}

/** The step that a slider has moved to. From between two, it is the next in the direction of the move. */
function stepped(slider: HTMLInputElement, { value: from, step }: { value: number; step: number }): number {
  const direction = Math.sign(slider.valueAsNumber - from);
  Object.assign(slider, { step, value: slider.value });
  if (Math.sign(slider.valueAsNumber - from) === -direction) slider.valueAsNumber += direction * step;
  return slider.valueAsNumber;
}
