// npm run bench [-- part …]
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";

const PARTS = ["kernel", "slider"];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`there is no benchmark "${unknown}"; there are ${PARTS.join(", ")}`);

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`);
const scratch = mkdtempSync(join(tmpdir(), "trellium-bench-"));
try {
  for (const part of chosen) await (await import(`./${part}.mjs`)).default(scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
