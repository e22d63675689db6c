// The kernel has two threads. This one runs the user's code. The other speaks to Jupyter and compiles,
// so output keeps flowing, and an interrupt is heard, while a cell is busy.
import { join } from "node:path";
import { Worker } from "node:worker_threads";

const connectionFile = process.argv[2];
const server = new Worker(join(__dirname, "server", "main.js"), { workerData: connectionFile });

// Loaded only now, so that the two threads start up side by side.
void import("./evaluator/serve.js").then(({ serve }) => serve(server));
