// All that Jupyter needs from us is a data folder with kernels/ and labextensions/ in it.
import { cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import which from "which";
import { fail } from "../../src/checks/errors";
import { writeText } from "../../src/formats/text";
import { EXTENSION_FOLDER, KERNEL_COMMAND, KERNELSPEC } from "../package";

export interface Place {
  sysPrefix?: boolean;
  prefix?: string;
}

export function foldersIn(dataFolder: string): { kernel: string; extension: string } {
  return {
    kernel: join(dataFolder, "kernels", KERNELSPEC.name),
    extension: join(dataFolder, "labextensions", "trellium-jupyterlab"),
  };
}

/** The paths are absolute, because editors start kernels without the shell's PATH. */
export function registerIn(dataFolder: string): void {
  if (!existsSync(EXTENSION_FOLDER)) fail("the JupyterLab extension is not built. Run: npm run build");
  const { kernel, extension } = foldersIn(dataFolder);
  const { name, ...names } = KERNELSPEC;
  const spec = { argv: [...KERNEL_COMMAND, "{connection_file}"], ...names, interrupt_mode: "message" };
  mkdirSync(kernel, { recursive: true });
  writeText(join(kernel, "kernel.json"), `${JSON.stringify(spec, null, 2)}\n`);
  rmSync(extension, { recursive: true, force: true });
  cpSync(EXTENSION_FOLDER, extension, { recursive: true });
}

export function install(place: Place): void {
  const folder = jupyterDataFolder(place);
  registerIn(folder);
  console.log(
    `Installed the kernel and the extension in ${folder}\nRestart Jupyter or VS Code, and choose the kernel "${KERNELSPEC.display_name}".`,
  );
}

export function uninstall(place: Place): void {
  const folder = jupyterDataFolder(place);
  const present = Object.values(foldersIn(folder)).filter(existsSync);
  for (const path of present) rmSync(path, { recursive: true });
  console.log(
    present.length > 0
      ? `Removed the kernel and the extension from ${folder}`
      : `Trellium is not installed in ${folder}`,
  );
}

export function jupyterDataFolder({ sysPrefix, prefix }: Place): string {
  if (prefix !== undefined || sysPrefix) return resolve(prefix ?? environmentPrefix(), "share", "jupyter");
  const { JUPYTER_DATA_DIR, JUPYTER_PLATFORM_DIRS = "no" } = process.env;
  if (JUPYTER_DATA_DIR) return resolve(JUPYTER_DATA_DIR);
  // Jupyter takes any other value for yes, even an empty one.
  return /^(no?|false|off|0|0\.0)$/i.test(JUPYTER_PLATFORM_DIRS) ? usualFolder() : platformFolder();
}

/** As `jupyter_data_dir` in jupyter_core. */
function usualFolder(): string {
  const { APPDATA, JUPYTER_CONFIG_DIR, XDG_DATA_HOME } = process.env;
  if (process.platform === "darwin") return join(homedir(), "Library", "Jupyter");
  if (process.platform === "win32")
    return APPDATA
      ? join(APPDATA, "jupyter")
      : join(JUPYTER_CONFIG_DIR || join(homedir(), ".jupyter"), "data");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "jupyter");
}

/** As `user_data_dir` in Python's platformdirs. */
function platformFolder(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME = "" } = process.env;
  if (process.platform === "win32")
    return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "Jupyter");
  const [usual, name] =
    process.platform === "darwin" ? ["Library/Application Support", "Jupyter"] : [".local/share", "jupyter"];
  return join(isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), usual), name);
}

/** The active Python environment, or else the one whose `jupyter` is on PATH. Its scripts are one folder down. */
function environmentPrefix(): string {
  const active = process.env.VIRTUAL_ENV || process.env.CONDA_PREFIX;
  if (active) return active;
  const jupyter = which.sync("jupyter", { nothrow: true });
  const prefix = jupyter && dirname(dirname(jupyter));
  if (prefix && existsSync(join(prefix, "share", "jupyter"))) return prefix;
  return fail(
    "--sys-prefix found no active Python environment with Jupyter. Activate one, or name it with --prefix.",
  );
}
