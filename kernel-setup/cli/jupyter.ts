// Finding JupyterLab, or providing a private one.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import which from "which";
import { fail } from "../../src/checks/errors";

export const CACHE_FOLDER = envPaths("trellium", { suffix: "" }).cache;
const PRIVATE = join(CACHE_FOLDER, "jupyter");
/** Written last, so that an installation that was cut off is never used. */
const FINISHED = join(PRIVATE, "trellium-ready");

const inPrivate = (program: string): string =>
  process.platform === "win32" ? join(PRIVATE, "Scripts", `${program}.exe`) : join(PRIVATE, "bin", program);

export interface JupyterLab {
  path: string;
  version: string;
}

const JUPYTERLAB = "jupyterlab>=4,<5";
const conda = (tool: string): string[][] => [
  [
    tool,
    "create",
    "--yes",
    "--prefix",
    PRIVATE,
    "--override-channels",
    "--channel",
    "conda-forge",
    JUPYTERLAB,
  ],
];
const uv = (tool: string): string[][] => [
  [tool, "venv", PRIVATE],
  [tool, "pip", "install", "--python", inPrivate("python"), JUPYTERLAB],
];
const venv = (tool: string): string[][] => [
  [tool, "-m", "venv", PRIVATE],
  [inPrivate("python"), "-m", "pip", "install", JUPYTERLAB],
];

/** The commands that install JupyterLab with each tool, in the order that they are tried. */
const INSTALLERS = { micromamba: conda, mamba: conda, conda, uv, python3: venv, python: venv };

export function findInstallers(): { name: string; commands: string[][] }[] {
  return Object.entries(INSTALLERS).flatMap(([name, commands]) => {
    const path = which.sync(name, { nothrow: true });
    return path ? [{ name, commands: commands(path) }] : [];
  });
}

/** The JupyterLab 4 on PATH, or else the private one. */
export function findJupyterLab(): JupyterLab | undefined {
  const candidates = [
    which.sync("jupyter-lab", { nothrow: true }),
    existsSync(FINISHED) ? inPrivate("jupyter-lab") : null,
  ];
  for (const path of candidates) {
    const version = path && spawnSync(path, ["--version"], { encoding: "utf8" }).stdout?.trim();
    if (path && version?.startsWith("4.")) return { path, version };
  }
}

export async function provideJupyterLab(): Promise<JupyterLab> {
  const installers = findInstallers();
  for (const { name, commands } of installers) {
    console.log(
      `Installing a private JupyterLab with ${name}, in ${PRIVATE}. This happens once, and takes a minute or two.`,
    );
    rmSync(PRIVATE, { recursive: true, force: true });
    mkdirSync(CACHE_FOLDER, { recursive: true });
    if ((await runAll(commands)) && existsSync(PRIVATE)) writeFileSync(FINISHED, "");
    const installed = findJupyterLab();
    if (installed) return installed;
    console.log(`${name} could not install JupyterLab.`);
  }
  rmSync(PRIVATE, { recursive: true, force: true });
  const cause =
    installers.length > 0
      ? `${installers.map(({ name }) => name).join(" and ")} failed to install it`
      : "nothing here can install it";
  return fail(
    `JupyterLab 4 was not found, and ${cause}.\nInstall JupyterLab 4, or one of micromamba, conda, uv and Python 3, and try again.`,
  );
}

/** The tools show their own progress. */
async function runAll(commands: string[][]): Promise<boolean> {
  for (const [program, ...args] of commands) {
    const child = spawn(program, args, { stdio: ["ignore", "inherit", "inherit"] });
    const status = await new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
    if (status !== 0) return false;
  }
  return true;
}
