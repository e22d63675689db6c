import type { IRenderMime } from "@jupyterlab/rendermime-interfaces";
import type { KernelMessage } from "@jupyterlab/services";
import { Widget } from "@lumino/widgets";
import { CONTROLS, type StoredControls } from "../../src/display/mime";
import { ControlsView } from "../../src/cells/views/controls";
import { follow, type Outputs } from "./displays";
import { KernelLink, type SessionContext } from "./kernel-link";
import { beforeSaving } from "./saving";

/** Draws the controls of `interact`, and joins them to the kernel and to their pictures. */
export class ControlsRenderer extends Widget implements IRenderMime.IRenderer {
  private stored?: StoredControls;
  private view?: ControlsView;
  private session?: SessionContext;
  private link?: KernelLink;

  constructor() {
    super();
    keepKeys(this.node);
  }

  async renderModel(model: IRenderMime.IMimeModel): Promise<void> {
    const stored = model.data[CONTROLS] as unknown as StoredControls;
    if (stored.id === undefined || stored.id !== this.stored?.id) {
      this.disconnect();
      this.node.replaceChildren();
      this.view = new ControlsView(
        this.node,
        async (values) => this.link && beforeSaving(this, this.link.move(values)),
      );
    }
    this.stored = stored;
    this.view?.show(stored.controls);
    this.connect();
  }

  override dispose(): void {
    this.disconnect();
    super.dispose();
  }

  protected override onAfterAttach(): void {
    this.connect();
  }

  private connect(): void {
    if (this.link || !this.stored || !this.isAttached) return;
    // Notebooks and consoles both keep their kernel in a `sessionContext`.
    this.session = around<SessionContext>(this, "sessionContext");
    this.session?.iopubMessage.connect(this.receive);
    this.link = new KernelLink(
      this.session,
      this.stored.id,
      () => Object.fromEntries(this.stored?.controls.map(({ name, value }) => [name, value]) ?? []),
      (whyStill) => this.view?.setStill(whyStill),
    );
  }

  private disconnect(): void {
    this.session?.iopubMessage.disconnect(this.receive);
    this.link?.dispose();
    this.link = undefined;
  }

  private readonly receive = (_: unknown, message: KernelMessage.IIOPubMessage): void => {
    const outputs = around<Outputs>(this, "model");
    if (outputs && this.stored?.id) follow(this.stored.id, outputs, message);
  };
}

/** A member of the nearest widget that has it. */
function around<T>(widget: Widget | null, member: string): T | undefined {
  return widget ? (Reflect.get(widget, member) ?? around(widget.parent, member)) : undefined;
}

/** The notebook would take the arrow keys and letters as its own shortcuts. It still gets those with Ctrl or ⌘. */
function keepKeys(node: HTMLElement): void {
  const update = (event: Event): void => {
    const { target, ctrlKey, metaKey } = event as KeyboardEvent;
    (target as Element).toggleAttribute("data-lm-suppress-shortcuts", !ctrlKey && !metaKey);
  };
  for (const type of ["focusin", "keydown", "keyup"]) node.addEventListener(type, update);
}
