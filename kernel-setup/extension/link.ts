import type { Kernel } from "@jupyterlab/services";
import { CONTROLS_COMM } from "../../src/notebook/mime";

interface Signal {
  connect(listener: () => void): void;
  disconnect(listener: () => void): void;
}

/** The part of JupyterLab's ISessionContext that we need. */
export interface SessionContext {
  readonly session: { kernel: Kernel.IKernelConnection | null } | null;
  readonly kernelChanged: Signal;
  readonly statusChanged: Signal;
}

const STILL = {
  noKernel: "This picture is still, because no kernel is running. Start one and run the cell.",
  otherKernel: "This picture is still, because its controls need the kernel “TypeScript (Trellium)”.",
  notRun: "This picture is still, because it was drawn earlier. Run the cell to move the controls.",
};

/** Carries one set of controls' moves to the kernel, and reports when it can't. */
export class KernelLink {
  private comm?: Kernel.IComm;
  private kernel?: Kernel.IKernelConnection;
  private unsent: Record<string, string | number> = {};
  private isWaiting = false;

  constructor(
    private readonly context: SessionContext | undefined,
    private readonly id: string | undefined,
    private readonly report: (whyStill?: string) => void,
  ) {
    context?.kernelChanged.connect(this.check);
    context?.statusChanged.connect(this.check);
    this.check();
  }

  /** One move is in the kernel at a time. Of those made meanwhile, only each control's latest is sent. */
  move(name: string, value: string | number): void {
    this.unsent = { ...this.unsent, [name]: value };
    void this.send();
  }

  dispose(): void {
    this.context?.kernelChanged.disconnect(this.check);
    this.context?.statusChanged.disconnect(this.check);
    if (this.comm?.isDisposed === false && !this.kernel?.isDisposed && this.kernel?.status !== "dead")
      this.comm.close();
  }

  private readonly check = (): void => {
    const kernel = this.context?.session?.kernel;
    if (this.id === undefined || (kernel && !kernel.name.startsWith("trellium")))
      return this.report(STILL.otherKernel);
    if (!kernel || kernel.status === "dead") return this.report(STILL.noKernel);
    if (kernel.status.endsWith("restarting")) return this.report(STILL.notRun);
    if (kernel !== this.kernel) this.open(kernel, this.id);
  };

  /** The kernel closes the comm at once if it doesn't know these controls. */
  private open(kernel: Kernel.IKernelConnection, id: string): void {
    this.kernel = kernel;
    this.comm = kernel.createComm(CONTROLS_COMM);
    this.comm.onClose = () => this.report(STILL.notRun);
    this.comm.open({ id });
    this.report();
  }

  private async send(): Promise<void> {
    if (this.isWaiting) return;
    this.isWaiting = true;
    while (Object.keys(this.unsent).length > 0 && this.comm?.isDisposed === false) {
      const values = this.unsent;
      this.unsent = {};
      await this.comm.send(values).done.catch(() => this.report(STILL.notRun));
    }
    this.isWaiting = false;
  }
}
