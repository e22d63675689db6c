// The private JupyterLab, through each real installer that is on PATH. micromamba and conda need conda-forge.
// uv and pip are kept offline, with a stand-in wheel that only the user's settings know of.
import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { startLab } from "../support/lab";
import { CLI, fileWith, folderWith, need, trellium } from "../support/machine";

/** A PATH on which this is the only installer. */
function only(name, path) {
  const folder = folderWith();
  symlinkSync(path, join(folder, name));
  // conda and Python's scripts call these.
  for (const tool of ["bash", "sh", "dirname", "realpath"]) symlinkSync(which.sync(tool), join(folder, tool));
  return folder;
}

const realPython = (context) =>
  execFileSync(need(context, "python3"), ["-c", "import sys; print(sys.executable)"], {
    encoding: "utf8",
  }).trim();

/** A link to a folder of wheels. pip cuts a setting at spaces, so it is a URL. */
function wheels(python) {
  const info = "jupyterlab-4.0.0.dist-info";
  const cwd = folderWith({
    "jupyterlab.py":
      'import sys\ndef main(): print("4.0.0" if "--version" in sys.argv else "JupyterLab ran")',
    [`${info}/METADATA`]: "Metadata-Version: 2.1\nName: jupyterlab\nVersion: 4.0.0\n",
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${info}/entry_points.txt`]: "[console_scripts]\njupyter-lab = jupyterlab:main\n",
    [`${info}/RECORD`]: "",
  });
  const folder = folderWith();
  const wheel = join(folder, "jupyterlab-4.0.0-py3-none-any.whl");
  execFileSync(python, ["-m", "zipfile", "-c", wheel, ...readdirSync(cwd)], { cwd });
  return encodeURI(`file://${folder}`);
}

function expectInstalls(env, cwd, elsewhere) {
  const settings = { HOME: folderWith(), XDG_CACHE_HOME: folderWith(), PIP_FIND_LINKS: undefined, ...env };
  const { stdout, stderr } = trellium(["lab", "--no-browser"], settings, cwd);
  expect(stdout + stderr).toMatch(/^Installing .*\n\.+\nJupyterLab ran\n$/);
  expect([readdirSync(elsewhere), readdirSync(settings.HOME)]).toEqual([[], []]);
}

test.for(["", "user = true", "target = ELSEWHERE", "prefix = ELSEWHERE", "root = ELSEWHERE"])(
  "plain Python installs it, with pip's setting '%s'",
  (setting, context) => {
    const [python, elsewhere] = [realPython(context), folderWith()];
    const config = `[global]\nno-index = true\nfind-links = ${wheels(python)}\n[install]\n${setting}`;
    const PIP_CONFIG_FILE = fileWith(config.replace("ELSEWHERE", elsewhere));
    expectInstalls({ PATH: only("python3", python), PIP_CONFIG_FILE }, folderWith(), elsewhere);
  },
);

test("uv installs it, whatever the user's settings and project say of Pythons and places", (context) => {
  const [python, elsewhere] = [realPython(context), folderWith()];
  const config = `offline = true\nno-index = true\nfind-links = ["${wheels(python)}"]
    [pip]\nsystem = true\nrequire-hashes = true\ntarget = "${elsewhere}"`;
  const project = folderWith({
    ".python-version": "3.6",
    "pyproject.toml": '[tool.uv]\nconstraint-dependencies = ["jupyterlab<4"]\nrequired-version = "==0.0.1"',
  });
  const PATH = only("uv", need(context, "uv"));
  symlinkSync(python, join(PATH, "python3"));
  const settings = {
    UV_PYTHON: "3.6",
    UV_SYSTEM_PYTHON: "1",
    UV_TOOL_DIR: elsewhere,
    UV_TOOL_BIN_DIR: elsewhere,
  };
  const XDG_CONFIG_HOME = folderWith({ "uv/uv.toml": config });
  expectInstalls({ PATH, XDG_CONFIG_HOME, ...settings }, project, elsewhere);
});

test.for(["micromamba", "conda"])(
  "%s installs a JupyterLab that serves our kernel",
  { timeout: 900_000 },
  async (name, context) => {
    const settings = { PATH: only(name, need(context, name)), HOME: process.env.HOME };
    const { at, stop } = await startLab(context, folderWith(), CLI, settings);
    const specs = await (await fetch(at("/api/kernelspecs"))).json();
    expect([specs.default, Object.keys(specs.kernelspecs)]).toEqual([
      "trellium",
      expect.arrayContaining(["trellium"]),
    ]);
    await stop();
  },
);
