import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** The path of Chrome or Chromium. TRELLIUM_CHROME names one outright, or "none". */
export function findChrome(): string | undefined {
  const { TRELLIUM_CHROME, PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (TRELLIUM_CHROME) return TRELLIUM_CHROME === "none" ? undefined : TRELLIUM_CHROME;
  const usual = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...[PROGRAMFILES, LOCALAPPDATA].flatMap((folder) =>
      folder ? [join(folder, "Google", "Chrome", "Application", "chrome.exe")] : [],
    ),
  ];
  return NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? usual.find(existsSync);
}

export async function launchChrome(executablePath: string): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}
