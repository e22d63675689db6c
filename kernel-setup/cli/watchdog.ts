// A process of its own, which ends JupyterLab and removes its files if `trellium lab` is killed before it can.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { signal } from "../signal";

const [server, patience, home] = [Number(process.argv[2]), Number(process.argv[3]), process.argv[4]];

// The system closes the other end of this pipe, however its owner dies.
process.stdin.resume().on("close", async () => {
  const deadline = Date.now() + patience;
  let isRunning = signal(server, "SIGTERM");
  while (isRunning && Date.now() < deadline) isRunning = await sleep(100).then(() => signal(server, 0));
  if (isRunning) signal(server, "SIGKILL");
  rmSync(home, { recursive: true, force: true });
});
