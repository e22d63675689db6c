// The marker's end of a notebook's process. It trusts nothing that comes from there.
import { spawn, type ChildProcess } from "node:child_process";
import { readFile } from "node:fs";
import type { Readable } from "node:stream";
import { fail } from "../../src/checks/errors";
import type { Order, Outcome, Processes, RunCell } from "../../src/course/marking/processes";
import { MARKER_SCRIPT } from "../package";
import { CHANNEL, type Reply } from "./messages";
import { permissionFlags } from "./permissions";
import { inScratch, scratchSpace } from "./scratch";

const START_SECONDS = 60;
const MOST_MEGABYTES = 1500;
const MOST_REPORTED = 20_000_000;
const OUT_OF_MEMORY = "it ran out of memory";

/** These decide how dates are read and how text is sorted, which must be as in the lecturer's run. */
const LOCALE = /^(TZ|LANG|LANGUAGE|LC_\w+)$/;

export const processes: Processes = {
  trusted: (folder, work) => new NotebookProcess(folder).use(work),
  confined: (supplies, work) =>
    inScratch(supplies, (scratch, folder) => new NotebookProcess(folder, permissionFlags(scratch)).use(work)),
};

class NotebookProcess {
  private readonly child: ChildProcess;
  private listener?: (reply: Reply | undefined) => void;
  private end?: string;
  private heard = 0;
  /** The start of what Node itself printed. */
  private complaint = "";
  private readonly closed: Promise<unknown>;

  /** With `flags`, it also gets only the locale of the lecturer's environment. */
  constructor(
    folder: string,
    private readonly flags?: readonly string[],
  ) {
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
    this.child.on("close", () => {
      clearInterval(watch);
      this.stop(isFull ? OUT_OF_MEMORY : "it ended its process");
    });
    this.closed = new Promise((resolve) => this.child.on("close", resolve));
  }

  async use<R>(work: (run: RunCell) => Promise<R>): Promise<R> {
    try {
      const { end } = await this.run(undefined, START_SECONDS);
      if (end) fail(`Node could not start to run a notebook: ${end}.\n${this.complaint}`.trim());
      return await work((order, seconds) => this.run(order, seconds));
    } finally {
      this.stop("");
      // A program that one of the lecturer's cells started may hold the pipes open.
      if (this.flags) await this.closed;
    }
  }

  /** Without an order, it waits for the process to be ready. */
  private run(order: Order | undefined, seconds: number): Promise<Outcome> {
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

  private stop(reason: string): void {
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
