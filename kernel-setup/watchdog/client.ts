import { spawn, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import type { Writable } from "node:stream";

/** When this process ends in any way, so do those that it watches, and then `folder` is removed. */
export class Watchdog {
  private readonly pipe: Writable;

  /** `patience` is how many milliseconds a program may take to end by itself. */
  constructor(folder: string, patience = 0) {
    const args = [join(__dirname, "main.js"), folder, String(patience)];
    const watchdog = spawn(process.execPath, args, { detached: true, stdio: ["pipe", "ignore", "ignore"] });
    watchdog.unref();
    this.pipe = watchdog.stdin.on("error", () => undefined);
  }

  watch(child: ChildProcess): void {
    this.pipe.write(`${child.pid}\n`);
    child.on("exit", () => this.pipe.write(`-${child.pid}\n`));
  }
}
