// The process in which one notebook runs. It reports values, and knows nothing of marks.
import fs, { writeSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import * as trellium from "../../src";
import { Evaluator } from "../../src/cells/evaluator/evaluator";
import type { ToServer } from "../../src/cells/evaluator/messages";
import { bareMessage, stripTypes } from "../../src/cells/evaluator/strip";
import type { Exercise } from "../../src/display/exercises/check-answer";
import { isPromise } from "../../src/display/exercises/verdict";
import { nodePlatform, takeOverProcess } from "../kernel/evaluator/node-platform";
import { Modules } from "../kernel/evaluator/modules";
import { REPORT, type Order } from "../../src/course/marking/processes";
import { CHANNEL, type Reply } from "./messages";
import { expectationOf, triesOf } from "./reports";

const { parse, stringify } = JSON;
const header = { msg_id: "", msg_type: "", session: "" };
const evaluator = new Evaluator(nodePlatform(new Modules(trellium)), receive);
let [order, calls] = [undefined as Order | undefined, 0];
const opened = new Set<string>();

function send(reply: Reply): void {
  const bytes = Buffer.from(`${stringify(reply)}\n`);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(CHANNEL, bytes, sent);
}

function receive(message: ToServer): void {
  if (message.type === "ask")
    evaluator.receive({ type: "answer", refusal: "nobody can answer input() during marking" });
  if (message.type !== "done") return;
  const { failure } = message.outcome;
  send({ type: "done", error: failure && `${failure.ename}: ${failure.evalue}`, opened: [...opened] });
  opened.clear();
}

function report(exercise: Exercise): void {
  const call = calls++;
  if (!order?.reports || order.skip.includes(call)) return;
  send({ type: "begin", call });
  const found = order.reports === "expected" ? expectationOf(exercise) : triesOf(exercise);
  const tell = (value: unknown): void => send({ type: "report", call, value });
  if (isPromise(found)) evaluator.host.displayLater(found.then(tell).then(() => ({})));
  else tell(found);
}

/** A path may be worked out, so only a run can tell which cell reads which file. */
function noteOpenedFiles(): void {
  for (const owner of [fs, fs.promises] as unknown as Record<string, (...args: unknown[]) => unknown>[])
    for (const name of ["open", "openSync", "readFile", "readFileSync"].filter((each) => each in owner)) {
      const original = owner[name];
      owner[name] = Object.assign((path: unknown, ...rest: unknown[]) => {
        if (typeof path === "string" && !path.includes("node_modules")) opened.add(resolve(path));
        return original(path, ...rest);
      }, original);
    }
}

function run(line: string): void {
  [order, calls] = [parse(line) as Order, 0];
  const { source, files } = order;
  try {
    const { code, sourceMap } = stripTypes(source);
    const cell = { name: "the cell", source, code, sourceMap, files };
    evaluator.receive({ type: "run", cell, header });
  } catch (error) {
    evaluator.receive({ type: "refused", source });
    send({ type: "done", error: `SyntaxError: ${bareMessage(error as Error)}` });
  }
}

Object.defineProperty(globalThis, REPORT, { value: report });
if (!process.permission) noteOpenedFiles();
// Node may print a warning before the first cell.
evaluator.host.begin(header);
takeOverProcess(evaluator);
// The permission model doesn't cover signals, and one could end the marking of the others.
for (const name of ["kill", "_kill", "_debugProcess"]) Reflect.deleteProperty(process, name);
const { reallyExit } = process as unknown as { reallyExit(code: number): void };
createInterface({ input: process.stdin })
  .on("line", run)
  .on("close", () => reallyExit.call(process, 0));
send({ type: "done" });
