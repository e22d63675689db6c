import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileWith, folderWith } from "../../support/machine";

/** Settings under which Node says that it runs on another system. */
export function pretending(platform, release = "") {
  const script = `Object.defineProperty(process, "platform", { value: "${platform}" });
    require("path").delimiter = "${platform === "win32" ? ";" : ":"}";
    require("os").release = () => "${release}";`;
  return { NODE_OPTIONS: `--require "${fileWith(script, "pretend.cjs")}"` };
}

/** A folder of shell scripts. As on Windows, a .bat can't be started by itself. */
export function programs(scripts) {
  const folder = folderWith(scripts);
  for (const name of Object.keys(scripts)) if (!name.endsWith(".bat")) chmodSync(join(folder, name), 0o755);
  return folder;
}

/** A zombie has ended too. It only waits for its parent to notice. */
export function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
