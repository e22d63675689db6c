// The installers are stand-ins here. test/outside/installers.check.ts runs the real ones.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, trellium } from "../../support/machine";
import { pretending, programs } from "./stand-ins";

const JUPYTER_LAB = `[ "$1" = --version ] && echo 4.0.0 || echo "JupyterLab ran"`;
const NOISE = `/usr/bin/seq -f "noise %g" 330; echo "Security warning" >&2`;
const writes = (folder, name, script) =>
  `/bin/mkdir -p "${folder}"; echo '${script}' > "${folder}/${name}"; /bin/chmod +x "${folder}/${name}"`;

function labWith(scripts, settings = {}) {
  const cache = folderWith();
  const env = { PATH: programs(scripts), XDG_CACHE_HOME: cache, LOCALAPPDATA: cache, ...settings };
  return () => trellium(["lab", "--no-browser"], env);
}

test("an installation shows progress but no log, and happens once", () => {
  const lab = labWith({ micromamba: `${NOISE}; ${writes("$4/bin", "jupyter-lab", JUPYTER_LAB)}` });
  const { stdout, stderr } = lab();
  expect(stdout).toMatch(/^Installing a private JupyterLab with micromamba.*\n\.+\nJupyterLab ran\n$/);
  expect(stderr).toBe("");
  expect(lab().stdout).toBe("JupyterLab ran\n");
});

test("when one installer fails, the next is tried, and the log stays in its file", () => {
  const { status, stdout, stderr } = labWith({
    conda: `${NOISE}; exit 1`,
    uv: writes("$UV_TOOL_BIN_DIR", "jupyter-lab", JUPYTER_LAB),
  })();
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/conda could not.*with uv.*JupyterLab ran/s);
  expect(readFileSync(/log is in (.*)/.exec(stdout)[1], "utf8")).toContain("noise 1\n");
});

test("when all fail, the end of each log is shown, and no half of an installation is kept", () => {
  const { status, stdout, stderr } = labWith({
    conda: `${writes("$4/bin", "jupyter-lab", JUPYTER_LAB)}; /usr/bin/seq 330; echo "no route"; exit 1`,
    python3: `echo "ensurepip is not available" >&2; exit 1`,
  })();
  expect(stderr).toMatch(/conda ended with:.*no route.*python3 ended with:\n {2}ensurepip is not/s);
  expect(stderr.split("\n").length).toBeLessThan(30);
  expect([status, existsSync(/, in (.*)\. This/.exec(stdout)[1])]).toEqual([1, false]);
});

/** cmd.exe takes the command line, in quotes, as its last argument. */
function windows() {
  const cmd = `for line; do :; done; line=\${line#\\"}; eval "/bin/sh \${line%\\"}"`;
  return {
    ...pretending("win32"),
    PATHEXT: ".exe;.bat",
    comspec: join(programs({ "cmd.exe": cmd }), "cmd.exe"),
  };
}

test("on Windows, a JupyterLab or a conda that is a .bat is started through the shell", () => {
  expect(labWith({ "jupyter-lab.bat": JUPYTER_LAB }, windows())().stdout).toBe("JupyterLab ran\n");
  const conda = writes("$4/Scripts", "jupyter-lab.exe", JUPYTER_LAB);
  expect(labWith({ "conda.bat": conda }, windows())().stdout).toMatch(/with conda.*JupyterLab ran/s);
});

test("on Windows, py is used when python only advertises the Store", () => {
  const pip = `/bin/cp "$FROM/jupyter-lab.exe" "\${0%/*}"`;
  const FROM = programs({ "jupyter-lab.exe": JUPYTER_LAB });
  const scripts = { "python.exe": "exit 49", "py.exe": writes("$3/Scripts", "python.exe", pip) };
  expect(labWith(scripts, { ...windows(), FROM })().stdout).toMatch(/with py,.*JupyterLab ran/s);
});
