// The thread that speaks to Jupyter.
import { readFileSync } from "node:fs";
import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import { Compiler } from "../compiler/compiler";
import { Evaluator } from "./evaluator";
import { Outputs } from "./outputs";
import { Requests } from "./requests";
import { Sockets } from "./sockets";

async function main(): Promise<void> {
  const sockets = await Sockets.open(JSON.parse(readFileSync(workerData, "utf8")));
  const outputs = new Outputs(sockets);
  const evaluator = new Evaluator(parentPort as MessagePort, sockets, outputs);
  const shutDown = async (): Promise<void> => {
    await evaluator.interrupt();
    sockets.close();
    // ZeroMQ aborts the process if this thread ends while its sockets are still closing.
    setTimeout(() => evaluator.exit(), 50);
  };
  await sockets.publish("status", { execution_state: "starting" }, {});
  const requests = new Requests(sockets, outputs, evaluator, new Compiler(), shutDown);

  void sockets.listen("shell", (request) => requests.receive("shell", request));
  void sockets.listen("control", (request) => requests.receive("control", request));
  void sockets.listen("stdin", (reply) => evaluator.answerInput(reply));
  if (process.env.JPY_PARENT_PID) whenOrphaned(shutDown);
}

/** A kernel whose Jupyter was killed would otherwise live on for ever. */
function whenOrphaned(action: () => void): void {
  const parent = process.ppid;
  const timer = setInterval(() => {
    try {
      process.kill(parent, 0);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") return;
      clearInterval(timer);
      action();
    }
  }, 1000);
}

void main();
