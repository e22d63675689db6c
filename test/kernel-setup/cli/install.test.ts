import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startLab } from "../../support/lab";
import { folderWith, trellium } from "../../support/machine";

test("install writes absolute paths into JUPYTER_DATA_DIR, and uninstall removes only ours", () => {
  const folder = folderWith({ "kernels/other/kernel.json": "{}" });
  trellium(["install"], { JUPYTER_DATA_DIR: folder });
  const { argv } = JSON.parse(readFileSync(join(folder, "kernels/trellium/kernel.json"), "utf8"));
  expect(argv.filter((part) => isAbsolute(part) && existsSync(part))).toHaveLength(2);
  expect(readdirSync(join(folder, "labextensions/trellium-jupyterlab"))).toContain("static");
  trellium(["uninstall"], { JUPYTER_DATA_DIR: folder });
  expect(["kernels", "labextensions"].map((name) => readdirSync(join(folder, name)))).toEqual([
    ["other"],
    [],
  ]);
});

test("--prefix and --sys-prefix install under share/jupyter", () => {
  const [prefix, active] = [folderWith(), folderWith()];
  trellium(["install", "--prefix", prefix]);
  trellium(["install", "--sys-prefix"], { PATH: "", VIRTUAL_ENV: active });
  for (const folder of [prefix, active])
    expect(readdirSync(join(folder, "share/jupyter/kernels"))).toEqual(["trellium"]);
});

const bare = () => ({ PATH: "", HOME: folderWith(), XDG_CACHE_HOME: folderWith(), TRELLIUM_CHROME: "none" });

test("with nothing to install JupyterLab, lab says in two lines what is needed", () => {
  const { status, stderr } = trellium(["lab", "--no-browser"], bare());
  expect(status).toBe(1);
  expect(stderr.trimEnd().split("\n")).toEqual([
    expect.stringContaining("not found"),
    expect.stringContaining("micromamba"),
  ]);
});

test("Ctrl-C also ends a JupyterLab that hangs while it shuts down", async (context) => {
  const programs = folderWith({
    "jupyter-lab": `#!/usr/bin/env node
      if (process.argv.includes("--version")) return console.log("4.0.0");
      process.on("SIGTERM", () => {});
      setInterval(() => {}, 1000);
      const [fs, runtime] = [require("fs"), process.env.JUPYTER_RUNTIME_DIR];
      fs.writeFileSync(__dirname + "/pid", String(process.pid));
      fs.mkdirSync(runtime);
      fs.writeFileSync(runtime + "/jpserver-1.json", '{ "url": "http://127.0.0.1:1/" }');`,
  });
  chmodSync(join(programs, "jupyter-lab"), 0o755);
  vi.stubEnv("PATH", programs + delimiter + process.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { stop } = await startLab(context, folderWith());
  expect(await stop()).toEqual([0, null]);
  expect(() => process.kill(Number(readFileSync(join(programs, "pid"), "utf8")), 0)).toThrow("ESRCH");
});

test("doctor says what is found and what is missing", () => {
  const { stdout } = trellium(["doctor"], bare());
  expect(stdout).toMatch(/ok +kernel +starts and runs a cell/);
  expect(stdout).toMatch(/absent +JupyterLab/);
});

test("where no JupyterLab can be had, npm start's command gives the site and says why", () => {
  const { status, stdout } = trellium(["lab", "notebooks", "--or-site", "--no-browser"], bare());
  expect([status, stdout]).toEqual([0, expect.stringContaining("JupyterLab 4 was not found")]);
  expect(readFileSync(new URL(/file:\S+/.exec(stdout)[0]), "utf8")).toContain("00-start-here.html");
});
