// Peak memory belongs to a process, so work whose memory counts gets one to itself.
import { execFileSync } from "node:child_process";

/** Calls a module's export in a new process. What it returns comes back as JSON. */
export function alone(url, name, ...args) {
  const call = `module.${name}(...${JSON.stringify(args)})`;
  const code = `import(${JSON.stringify(url)}).then(async (module) => process.stdout.write(JSON.stringify(await ${call})))`;
  return JSON.parse(execFileSync(process.execPath, ["-e", code], { maxBuffer: 2 ** 30 }));
}

export const peakBytes = () => 1024 * process.resourceUsage().maxRSS;
