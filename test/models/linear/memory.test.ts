import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test, vi } from "vitest";
import { fitCrf, fitLogistic, fitMlp, wordTemplates } from "../../../src";
import { ROOT } from "../../support/machine";
import { SENTENCES } from "../../support/taggers";

const examples = [0, 1, 2, 3, 4].map((x) => ({ features: { x }, label: x % 2 === 0 }));
const FITS = [
  () => fitCrf(SENTENCES, { templates: wordTemplates, l1: 0.1, l2: 0.1 }),
  () => fitLogistic(examples),
  () => fitMlp(examples, { head: "sigmoid", l2: 0.1 }),
];

test("fits in turn share one memory, and each gives what it gives in a new one", async () => {
  // Begun together, each has a memory of its own.
  const fresh = await Promise.all(FITS.map((fit) => fit()));
  const made = vi.spyOn(WebAssembly, "Memory");
  onTestFinished(() => made.mockRestore());
  for (const k of [0, 1, 2, 0, 2, 1, 0]) expect((await FITS[k]()).history).toEqual(fresh[k].history);
  expect(made).not.toHaveBeenCalled();
});

test.runIf(process.platform === "linux")(
  "under ulimit -v, a fit says why it can't run, and runs as advised",
  () => {
    const program = `require("./dist/src").fitLogistic(${JSON.stringify(examples)})
    .then((fit) => console.log(fit.stopped), (error) => console.log(error.name, error.message))`;
    const run = (NODE_OPTIONS) =>
      spawnSync("sh", ["-c", 'ulimit -v 4000000; exec "$0" -e "$1"', process.execPath, program], {
        cwd: ROOT,
        env: { ...process.env, NODE_OPTIONS },
        encoding: "utf8",
      }).stdout;
    const refusal = run("");
    // A Node that notices the limit by itself needs no advice.
    expect(refusal).toMatch(/^(TrelliumError .*ulimit -v|converged)/);
    expect(run(/NODE_OPTIONS=([\w-]+)/.exec(refusal)?.[1])).toBe("converged\n");
  },
);
