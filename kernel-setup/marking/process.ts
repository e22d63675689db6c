// The marker's end of a notebook's process. It trusts nothing that comes from there.
import { spawn, type ChildProcess } from "node:child_process";
import { readFile } from "node:fs";
import type { Readable } from "node:stream";
import { scratchSpace } from "./scratch";
import { MARKER_SCRIPT } from "../package";
import { CHANNEL, type Order, type Reply } from "./messages";

export const START_SECONDS = 60;
const MOST_MEGABYTES = 1500;
const MOST_REPORTED = 20_000_000;
const OUT_OF_MEMORY = "it ran out of memory";

/** These decide how dates are read and how text is sorted, which must be as in the lecturer's run. */
const LOCALE = /^(TZ|LANG|LANGUAGE|LC_\w+)$/;

/** What came of a cell. */
export interface Outcome {
  readonly reports: ReadonlyMap<number, unknown>;
  readonly error?: string;
  /** The files that it opened. Only the lecturer's process tells. */
  readonly opened?: readonly string[];
  /** Why the process is gone, if it is, and the check that was then under way. */
  readonly end?: string;
  readonly call?: number;
}

export class NotebookProcess {
  private readonly child: ChildProcess;
  private listener?: (reply: Reply | undefined) => void;
  private end?: string;
  private heard = 0;
  /** The start of what Node itself printed. */
  complaint = "";
  readonly closed: Promise<void>;

  /** With `flags`, it also gets only the locale of the lecturer's environment. */
  constructor(folder: string, flags?: readonly string[]) {
    const limits = flags ? [...flags, `--max-old-space-size=${MOST_MEGABYTES - 500}`] : [];
    this.child = spawn(process.execPath, [...limits, MARKER_SCRIPT], {
      cwd: folder,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !flags || LOCALE.test(name))),
      stdio: ["pipe", "ignore", "pipe", "pipe"],
    });
    scratchSpace().watchdog.watch(this.child);
    let isFull = false;
    this.child.stdin?.on("error", () => undefined);
    this.child.stderr?.on("data", (text) => {
      isFull ||= /out of memory|invalid (size|table size)/i.test(text);
      this.complaint = (this.complaint + text).slice(0, 2000);
    });
    this.listen(this.child.stdio[CHANNEL] as Readable);
    const watch = flags && setInterval(() => this.checkMemory(), 50);
    this.closed = new Promise((resolve) =>
      this.child.on("close", () => {
        clearInterval(watch);
        this.stop(isFull ? OUT_OF_MEMORY : "it ended its process");
        resolve();
      }),
    );
  }

  /** Without an order, it waits for the process to be ready. */
  run(order: Order | undefined, seconds: number): Promise<Outcome> {
    const reports = new Map<number, unknown>();
    const unreported = new Set<number>();
    this.heard = 0;
    return new Promise((resolve) => {
      const limit = Math.min(1000 * seconds, 2 ** 31 - 1);
      const timer = setTimeout(
        () => this.stop(`it did not finish in ${Math.round(seconds * 10) / 10} s`),
        limit,
      );
      this.listener = (reply) => {
        if (reply?.type === "begin") return void unreported.add(reply.call);
        if (reply?.type === "report")
          return void (reports.set(reply.call, reply.value), unreported.delete(reply.call));
        clearTimeout(timer);
        this.listener = undefined;
        resolve(
          reply
            ? { reports, opened: reply.opened, error: reply.error && String(reply.error).slice(0, 500) }
            : { reports, end: this.end, call: [...unreported].at(-1) },
        );
      };
      if (this.end) this.listener(undefined);
      else if (order) this.child.stdin?.write(`${JSON.stringify(order)}\n`);
    });
  }

  stop(reason: string): void {
    this.end ??= reason;
    this.child.kill("SIGKILL");
    this.listener?.(undefined);
  }

  private listen(channel: Readable): void {
    let pending = "";
    channel.setEncoding("utf8").on("error", () => undefined);
    channel.on("data", (text: string) => {
      if ((this.heard += text.length) > MOST_REPORTED) return this.stop("its answer was too large");
      const lines = text.split("\n");
      lines[0] = pending + lines[0];
      pending = lines.pop() as string;
      try {
        for (const line of lines) this.listener?.({ ...JSON.parse(line) });
      } catch {
        this.stop("it disturbed the marking");
      }
    });
  }

  /** Node limits only the heap, and typed arrays lie outside it. Only Linux tells us the whole. */
  private checkMemory(): void {
    readFile(`/proc/${this.child.pid}/status`, "utf8", (_, status) => {
      if (Number(/VmRSS:\s*(\d+)/.exec(status ?? "")?.[1]) > MOST_MEGABYTES * 1000) this.stop(OUT_OF_MEMORY);
    });
  }
}
