import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, need, trellium } from "../../support/machine";

test("jupyter_kernel_test passes", (context) => {
  const python = join(dirname(need(context, "jupyter")), "python");
  const isInstalled = spawnSync(python, ["-c", "import jupyter_kernel_test"]).status === 0;
  context.skip(!isInstalled && !process.env.CI, "jupyter_kernel_test is not installed");
  const env = { JUPYTER_DATA_DIR: folderWith() };
  trellium(["install"], env);
  const { stderr } = spawnSync(python, [join(__dirname, "conformance.py")], {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
  expect(stderr).toMatch(/\nOK \(skipped=1\)\n/);
});
