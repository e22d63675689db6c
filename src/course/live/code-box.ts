// A cell's code. It is the build's coloured text, which can be typed in at once, until CodeMirror has loaded.
import type { EditorView } from "@codemirror/view";
import type { EditorOptions } from "./editor";
import { element } from "./elements";
import { part } from "./parts";

type Actions = Pick<EditorOptions, "label" | "changed" | "run" | "ask">;

export class CodeBox {
  private readonly code: HTMLElement;
  private editor?: EditorView;

  constructor(
    readonly block: HTMLElement,
    private source: string,
    private readonly actions: Actions,
  ) {
    this.code = block.querySelector("code") ?? block.appendChild(element("code"));
    Object.assign(this.code, { contentEditable: "plaintext-only", spellcheck: false, autocapitalize: "off" });
    Object.assign(this.code, { role: "textbox", ariaLabel: actions.label, ariaMultiLine: "true" });
    this.code.addEventListener("focus", () => void this.upgrade().catch(() => undefined));
    this.code.addEventListener("input", () => this.change(this.code.innerText.replace(/\n$/, "")));
    this.code.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.shiftKey) return;
      event.preventDefault();
      actions.run();
    });
  }

  /** In an editor, Undo takes this back. */
  set(source: string): void {
    if (source === this.source) return;
    this.source = source;
    if (this.editor)
      this.editor.dispatch({ changes: { from: 0, to: this.editor.state.doc.length, insert: source } });
    this.code.textContent = source;
  }

  focus(): void {
    (this.editor ?? this.code).focus();
  }

  async upgrade(): Promise<void> {
    const { newEditor } = await part<typeof import("./editor")>("editor");
    if (this.editor) return;
    const hadFocus = document.activeElement === this.code;
    const selection = hadFocus ? this.selection() : { anchor: 0, head: 0 };
    // The Copy button goes on reading the old element.
    const changed = (source: string): void => this.change((this.code.textContent = source));
    this.editor = newEditor({ ...this.actions, source: this.source, selection, changed });
    this.code.replaceWith(this.editor.dom);
    if (hadFocus) this.editor.focus();
  }

  private change(source: string): void {
    if (source !== this.source) this.actions.changed((this.source = source));
  }

  /** Where the reader's selection starts and ends, in characters. */
  private selection(): { anchor: number; head: number } {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() as Selection;
    const textOffset = (node: Node | null, offset: number): number => {
      if (!node || !this.code.contains(node)) return 0;
      const before = new Range();
      before.setStart(this.code, 0);
      before.setEnd(node, offset);
      return Math.min(before.toString().length, this.source.length);
    };
    return { anchor: textOffset(anchorNode, anchorOffset), head: textOffset(focusNode, focusOffset) };
  }
}
