// `trellium lab` and `trellium run` beside a real JupyterLab, which also has a Python kernel.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isRunning } from "../kernel-setup/cli/stand-ins";
import { chooseMenu, runAll, startLab, watchedPage } from "../support/lab";
import { CLI, folderWith, need, notebookOf, trellium } from "../support/machine";

const soon = (read) => expect.poll(read, { timeout: 40_000 });
const read = (...path) => readFileSync(join(...path), "utf8");
const parentOf = (pid) => Number(execFileSync("ps", ["-o", "ppid=", String(pid)], { encoding: "utf8" }));

test("a new notebook gets our kernel, and a Python one keeps its own", async (context) => {
  const python = { name: "python3", display_name: "Python 3", language: "python" };
  const theirs = { ...JSON.parse(notebookOf("1")), metadata: { kernelspec: python } };
  const { at, stop } = await startLab(context, folderWith({ "python.ipynb": JSON.stringify(theirs) }));
  const { page } = await watchedPage(context);
  await page.goto(at("/lab/tree/python.ipynb"));
  await page.getByText("Python 3 (ipykernel) | Idle").waitFor();
  await chooseMenu(page, "File", "New", "Notebook");
  await page.getByText("TypeScript (Trellium) | Idle").waitFor();
  await page.close();
  await stop();
});

test("run writes the bytes that JupyterLab saves after running the same cells", async (context) => {
  const cells = notebookOf(
    { cell_type: "markdown", source: "# 날씨 😀\n\né\u2028next\n", metadata: { b: 1e-7, 10: 1, 9: 2 } },
    "",
    String.raw`console.log("비\u2028é\fx\x85y\r\nz 😀"); console.error("e"); [1e-7, "two\nlines"]`,
    String.raw`for (const part of ["10%\r", "5\r\n", "abc\b\bX\n", "\bend\rE\b"]) process.stdout.write(part)`,
    String.raw`const data = { n: [1e-7, 1e21, 1e20, 0.00001, 0.0001, -2.5e-10, 5e-324, -0], 10: {}, 9: [], "😀": 1, "～": 2 };
      ({ [Symbol.for("Jupyter.display")]: () => ({ "application/json": data, "image/svg+xml": "<svg>\n</svg>", "text/plain": "" }) })`,
    {
      ...JSON.parse(notebookOf('throw new Error("a\\nb")')).cells[0],
      metadata: { tags: ["raises-exception"] },
    },
  );
  const folder = folderWith({ "ours.ipynb": cells, "theirs.ipynb": cells });
  expect(trellium(["run", join(folder, "ours.ipynb")]).stdout).toContain("saved");
  const { at, stop } = await startLab(context, folder);
  const { page } = await watchedPage(context, { viewport: { width: 1200, height: 3000 } });
  await page.goto(at("/lab/tree/theirs.ipynb"));
  await runAll(page);
  await soon(async () => (await page.keyboard.press("Control+s"), read(folder, "theirs.ipynb"))).toContain(
    "ename",
  );
  await page.close();
  await stop();
  expect(read(folder, "ours.ipynb")).toBe(read(folder, "theirs.ipynb"));
});

const WORK = {
  idle: "",
  "in a loop": "while (true);",
  "waiting on a program": `execSync("echo $$ > child; exec sleep 600")`,
  "reading a pipe": `execSync("mkfifo a"); fs.readFileSync("a")`,
  "reading a pipe on another thread": `execSync("mkfifo b"); await fs.promises.readFile("b")`,
};

/** Starts a kernel on each kind of work, through Jupyter's own server. Gives their processes. */
async function busyKernels(context, url, folder) {
  const script = `import json, sys, urllib.request, websocket
base, token, cells = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])
for code in cells:
    kernel = json.load(urllib.request.urlopen(f"{base}/api/kernels{token}", b'{"path": ""}'))["id"]
    socket = websocket.create_connection(f"ws{base[4:]}/api/kernels/{kernel}/channels{token}")
    header = {"msg_id": "1", "msg_type": "execute_request", "session": "s", "version": "5.3"}
    socket.send(json.dumps({"header": header, "parent_header": {}, "metadata": {}, "channel": "shell", "content": {"code": code}}))
    while "execute_input" not in socket.recv(): pass`;
  const cells = Object.values(WORK).map(
    (work, k) => `import * as fs from "node:fs"; import { execSync } from "node:child_process";
      fs.writeFileSync("${k}", String(process.pid)); ${work}`,
  );
  const python = join(dirname(need(context, "jupyter-lab")), "python");
  execFileSync(python, ["-c", script, url.origin, url.search, JSON.stringify(cells)], { timeout: 60_000 });
  const names = [...cells.keys(), "child"].map(String);
  await soon(() => [...names, "a", "b"].every((name) => existsSync(join(folder, name)))).toBe(true);
  const pids = names.map((name) => Number(read(folder, name)));
  onTestFinished(() => pids.filter(isRunning).forEach((pid) => process.kill(pid, "SIGKILL")));
  expect(pids.filter(isRunning)).toEqual(pids);
  return pids;
}

test.for(["JupyterLab", "a JupyterLab that stays a zombie", "trellium lab"])(
  "killing %s ends every kernel, whatever it is doing",
  async (victim, context) => {
    const [folder, cache] = [folderWith(), folderWith()];
    const { url } = await startLab(context, folder, CLI, { XDG_CACHE_HOME: cache });
    const pids = await busyKernels(context, url, folder);
    const jupyter = parentOf(pids[0]);
    const lab = parentOf(jupyter);
    const isZombie = victim.includes("zombie");
    // A parent that is paused can't collect its dead child.
    if (isZombie) process.kill(lab, "SIGSTOP");
    try {
      process.kill(victim === "trellium lab" ? lab : jupyter, "SIGKILL");
      await soon(() => [jupyter, ...pids].filter(isRunning)).toEqual([]);
      if (isZombie) expect(read(`/proc/${jupyter}/stat`)).toContain(") Z ");
    } finally {
      if (isZombie) process.kill(lab, "SIGCONT");
    }
    await soon(() => readdirSync(join(cache, "trellium")).filter((name) => name.startsWith("lab-"))).toEqual(
      [],
    );
  },
);

test("killing trellium run ends its kernel", async () => {
  const cell = 'import * as fs from "node:fs"; fs.writeFileSync("pid", String(process.pid)); while (true);';
  const folder = folderWith({ "a.ipynb": notebookOf(cell), pid: "" });
  const run = spawn(process.execPath, [CLI, "run", folder]);
  await soon(() => read(folder, "pid")).not.toBe("");
  run.kill("SIGKILL");
  await soon(() => isRunning(read(folder, "pid"))).toBe(false);
});
