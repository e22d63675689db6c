import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { afterAll } from "vitest";
import { launchChrome } from "../../kernel-setup/runner/browser";
import { CLI, folderWith, need } from "./machine";

const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

/** A browser page that records its errors, and refuses and records any request that leaves this machine. */
export async function watchedPage(context, options = {}) {
  const browser = await launchChrome(need(context, "chromium"));
  cleanUps.push(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 1000 }, ...options });
  const problems = [];
  page.setDefaultTimeout(60_000);
  // JupyterLab's own debugger throws this after each cell of any kernel that has no debugger.
  page.on("pageerror", ({ message }) => message === "No active debugger session" || problems.push(message));
  page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  await page.route(
    /^https?:\/\/(?!127\.0\.0\.1)/,
    (route) => problems.push(route.request().url()) && route.abort(),
  );
  return { page, problems };
}

/** Runs `trellium lab` on a folder. */
export async function startLab(context, folder, cli = CLI, settings = {}) {
  need(context, "jupyter-lab");
  const home = folderWith();
  const env = { ...process.env, HOME: home, XDG_CACHE_HOME: folderWith(), ...settings };
  const child = spawn(process.execPath, [cli, "lab", folder, "--no-browser"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = () => (child.kill("SIGINT"), exited);
  cleanUps.push(stop);
  for await (const line of createInterface(child.stdout)) {
    if (!line.includes("token=")) continue;
    const url = new URL(line.trim());
    return { url, home, stop, at: (path) => new URL(path + url.search, url).href };
  }
  throw new Error("trellium lab printed no address");
}

export async function chooseMenu(page, ...labels) {
  await page.locator(".lm-MenuBar-itemLabel").getByText(labels[0], { exact: true }).click();
  for (const label of labels.slice(1))
    await page.locator(".lm-Menu-itemLabel").getByText(label, { exact: true }).click();
}

export async function runAll(page) {
  await page.getByText("TypeScript (Trellium) | Idle").waitFor();
  await chooseMenu(page, "Run", "Run All Cells");
}
