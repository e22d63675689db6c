// The peers run in the Python on PATH, or the one that TRELLIUM_PYTHON names.
import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const PYTHON = process.env.TRELLIUM_PYTHON ?? "python";

export function hasPeer(module) {
  return spawnSync(PYTHON, ["-c", `import ${module}`]).status === 0;
}

/** As `hasPeer`, but says so if it is missing. */
export function findPeer(module) {
  if (hasPeer(module)) return true;
  console.log(`\n${PYTHON} has no ${module}, so only our own times follow.`);
  return false;
}

/** Runs a script of peers/, which reads JSON and prints JSON. */
export function askPeer(script, request) {
  const path = fileURLToPath(new URL(`peers/${script}`, import.meta.url));
  return JSON.parse(execFileSync(PYTHON, [path], { input: JSON.stringify(request), maxBuffer: 2 ** 30 }));
}
