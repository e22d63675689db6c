import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import which from "which";

/** In order of preference: its commands, its name on macOS, and its place on Windows. */
const BROWSERS = [
  { commands: ["chromium", "chromium-browser"], mac: "Chromium", windows: "Chromium/Application/chrome.exe" },
  {
    commands: ["google-chrome", "google-chrome-stable", "chrome"],
    mac: "Google Chrome",
    windows: "Google/Chrome/Application/chrome.exe",
  },
  { commands: ["microsoft-edge"], mac: "Microsoft Edge", windows: "Microsoft/Edge/Application/msedge.exe" },
];

/** The path of Chromium, Chrome or Edge. TRELLIUM_CHROME names one outright, or "none". */
export function findChrome(): string | undefined {
  const { TRELLIUM_CHROME } = process.env;
  if (TRELLIUM_CHROME) return TRELLIUM_CHROME === "none" ? undefined : TRELLIUM_CHROME;
  const folders = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap(
    (name) => process.env[name] ?? [],
  );
  return BROWSERS.flatMap(({ commands, mac, windows }) => [
    ...commands.flatMap((name) => which.sync(name, { nothrow: true }) ?? []),
    `/Applications/${mac}.app/Contents/MacOS/${mac}`,
    ...folders.map((folder) => join(folder, windows)),
  ]).find(existsSync);
}

export async function launchChrome(executablePath: string): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}
