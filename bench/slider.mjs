// From a slider's move to the redrawn figure, in real JupyterLab.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { findJupyterLab } from "../dist/kernel-setup/cli/jupyter.js";
import { findChrome, launchChrome } from "../dist/kernel-setup/runner/browser.js";
import { duration, median, printTable } from "./report.mjs";

const CLI = fileURLToPath(new URL("../dist/kernel-setup/cli/main.js", import.meta.url));
const CELL = `const { interact, plot, sigmoid } = await import("trellium"); interact({ k: { min: 0, max: 40, step: 1 } }, ({ k }) => plot.curves((z) => sigmoid(z - k), { from: 0, to: 40, title: "k" + k }))`;

/** Runs in the page. */
async function moveSlider() {
  const slider = document.querySelector(".trellium-controls input");
  const seconds = [];
  for (let k = 1; k <= 40; k++) {
    const start = performance.now();
    slider.value = k;
    slider.dispatchEvent(new Event("input"));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector(".trellium-figure .gtitle")?.textContent !== `k${k}`);
    seconds.push((performance.now() - start) / 1000);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return seconds;
}

export default async function slider(scratch) {
  const chrome = findChrome();
  if (!chrome || !findJupyterLab())
    return console.log("The slider needs Chrome and JupyterLab, and is left out.");
  const lab = spawn(process.execPath, [CLI, "lab", scratch, "--no-browser"]);
  const browser = await launchChrome(chrome);
  try {
    const page = await browser.newPage();
    await page.goto(/http\S+/.exec(await once(lab.stdout, "data"))[0]);
    await page.locator('.jp-LauncherCard[data-category="Notebook"]', { hasText: "Trellium" }).click();
    await page.getByText("| Idle").waitFor();
    await page.locator(".jp-Cell .cm-content").fill(CELL);
    await page.keyboard.press("Control+Enter");
    await page.locator(".trellium-figure .gtitle").waitFor();
    await page.waitForTimeout(3000);
    const seconds = await page.evaluate(moveSlider);
    printTable("A live slider, 40 moves", [
      { median: duration(median(seconds)), slowest: duration(Math.max(...seconds)) },
    ]);
  } finally {
    await browser.close();
    lab.kill();
    await once(lab, "exit");
  }
}
