// The thread that runs the user's code.
import { writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { Worker } from "node:worker_threads";
import { HOST } from "../../../src/notebook/host";
import type { Job, Outcome, ToEvaluator, ToServer } from "../threads";
import { Cells } from "./cells";
import { KernelHost } from "./host";
import { Interrupted, Running } from "./running";
import { Tracebacks } from "./tracebacks";

const exit = process.exit.bind(process);

export function serve(server: Worker): void {
  const post = (message: ToServer): void => server.postMessage(message);
  const running = new Running();
  const tracebacks = new Tracebacks();
  const host = new KernelHost(post, running, tracebacks);
  const cells = new Cells(running);
  // Not a promise: unwinding a stuck loop also throws away the pending promise callbacks.
  let finish: ((outcome: Partial<Outcome>) => void) | undefined;

  function start(job: Job): void {
    const unreached = new Set<string>();
    const finishThis = (outcome: Partial<Outcome>): void => {
      if (finish !== finishThis) return;
      finish = undefined;
      running.begin();
      post({ type: "done", outcome: { ...outcome, unreached: [...unreached] } });
    };
    finish = finishThis;
    running.begin();
    host.begin(job.header);
    if (job.type === "run") tracebacks.remember(job.cell);
    (job.type === "run" ? cells.run(job.cell, unreached) : host.comms.receive(job)).then(
      // One more turn lets an unhandled rejection be reported under the cell that caused it.
      (result) => setImmediate(() => finishThis({ result: result ?? undefined })),
      (error) => finishThis({ failure: tracebacks.failureOf(error) }),
    );
  }

  function interrupt(): void {
    running.interrupt();
    host.begin(host.origin());
    finish?.({ failure: tracebacks.failureOf(new Interrupted()) });
    post({ type: "interrupted" });
  }

  server.on("message", (message: ToEvaluator) => {
    if (message.type === "interrupt") interrupt();
    else if (message.type === "answer") host.answer(message);
    else if (message.type === "exit") exit(0);
    else start(message);
  });
  server.on("error", (error) => {
    writeSync(2, `Trellium's kernel failed: ${error.stack}\n`);
    exit(1);
  });
  process.on("SIGINT", interrupt);
  takeOverProcess(host, tracebacks);
}

/** Printing goes to the notebook, and nothing that a cell does ends the process. */
function takeOverProcess(host: KernelHost, tracebacks: Tracebacks): void {
  Object.defineProperty(globalThis, HOST, { value: host });
  Error.stackTraceLimit = 50;
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    process[name].isTTY = false;
    process[name].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      host.write(name, typeof chunk === "string" ? chunk : decoder.write(chunk as Buffer));
      const done = rest.find((each) => typeof each === "function");
      if (done) process.nextTick(done);
      return true;
    };
  }
  process.exit = (code): never => {
    throw new Error(
      `process.exit(${code ?? ""}) would end the kernel and lose every variable. Use Kernel > Restart for that.`,
    );
  };
  const report = (error: unknown): void => {
    if (!(error instanceof Interrupted))
      host.write(
        "stderr",
        `Uncaught, outside any await:\n${tracebacks.failureOf(error).traceback.join("\n")}\n`,
      );
  };
  process.on("uncaughtException", report).on("unhandledRejection", report);
}
