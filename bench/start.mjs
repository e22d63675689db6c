// What loading the library adds to the start of Node.
import { execFileSync } from "node:child_process";
import { duration, median, printTable, timed, times } from "./report.mjs";

const ROUNDS = 21;
// A variable such as NODE_EXTRA_CA_CERTS slows every start, and would flatter the ratio.
const options = { cwd: new URL("..", import.meta.url), env: {} };

export default async function start() {
  const [bare, ours] = [[], []];
  const run = async (code) =>
    (await timed(() => execFileSync(process.execPath, ["-e", code], options))).seconds;
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await run("0"));
    ours.push(await run('require("trellium")'));
  }
  printTable(`Starting, medians of ${ROUNDS} rounds`, [
    {
      "bare Node": duration(median(bare)),
      'require("trellium")': duration(median(ours)),
      ratio: times(median(ours) / median(bare)),
    },
  ]);
}
