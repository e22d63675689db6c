// The thread that runs the user's code.
import { writeSync } from "node:fs";
import type { Worker } from "node:worker_threads";
import { Evaluator } from "../../../src/cells/evaluator/evaluator";
import type { ToEvaluator } from "../../../src/cells/evaluator/messages";
import { Modules } from "./modules";
import { nodePlatform, takeOverProcess } from "./node-platform";

const exit = process.exit.bind(process);

export function serve(server: Worker): void {
  const modules = new Modules();
  const evaluator = new Evaluator(nodePlatform(modules), (message) => server.postMessage(message));
  function receive(message: ToEvaluator): void {
    if (message.type === "exit") exit(0);
    if (message.type === "interrupt") modules.forgetUnfinished();
    evaluator.receive(message);
  }
  server.on("message", receive);
  server.on("error", (error) => {
    writeSync(2, `Trellium's kernel failed: ${error.stack}\n`);
    exit(1);
  });
  process.on("SIGINT", () => receive({ type: "interrupt" }));
  takeOverProcess(evaluator);
}
