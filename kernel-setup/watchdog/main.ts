// A process of its own, which ends a command's programs and removes its folder, also if the command is killed.
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { signal } from "../signal";

const [folder, patience] = [process.argv[2], Number(process.argv[3])];
const running = new Set<number>();

async function end(pid: number): Promise<void> {
  const deadline = Date.now() + patience;
  let isRunning = signal(pid, "SIGTERM");
  while (isRunning && Date.now() < deadline) isRunning = await sleep(100).then(() => signal(pid, 0));
  if (isRunning) signal(pid, "SIGKILL");
}

// A line is the id of a process that began or, negated, of one that ended. The system closes the pipe, however its
// owner dies.
createInterface({ input: process.stdin })
  .on("line", (line) => (Number(line) > 0 ? running.add(Number(line)) : running.delete(-Number(line))))
  .on("close", async () => {
    await Promise.all([...running].map(end));
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
