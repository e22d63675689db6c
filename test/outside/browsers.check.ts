// The page's tests in Firefox and WebKit. They need firefox-esr, webkit2gtk-driver and xvfb from Debian,
// and geckodriver from conda-forge.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober";
import { afterAll, describe, expect } from "vitest";
import { need } from "../support/machine";
import { pageTests } from "../support/page-tests";
import { readerOf } from "../support/reader";

const BROWSERS = {
  Firefox: (context, port) => ({
    command: [need(context, "geckodriver"), `--port=${port}`],
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: need(context, "firefox-esr"), args: ["-headless"] },
    },
  }),
  WebKit: (context, port) => ({
    command: [
      need(context, "xvfb-run"),
      "--auto-servernum",
      need(context, "WebKitWebDriver"),
      `--port=${port}`,
    ],
    capabilities: { browserName: "MiniBrowser" },
  }),
};
const KEYS = { Control: Key.CONTROL, Shift: Key.SHIFT, Enter: Key.RETURN, ArrowRight: Key.ARROW_RIGHT };

describe.for(Object.keys(BROWSERS))("%s", (name) => {
  let server, browser;
  afterAll(async () => {
    await browser?.quit();
    if (server) await Promise.all([once(server, "exit"), process.kill(-server.pid)]);
  });

  async function start(context) {
    const port = await findFreePort();
    const { command, capabilities } = BROWSERS[name](context, port);
    server = spawn(command[0], command.slice(1), { detached: true, stdio: "ignore" });
    const address = `http://127.0.0.1:${port}`;
    await expect.poll(async () => (await fetch(`${address}/status`)).ok, { timeout: 30_000 }).toBe(true);
    return new Builder().usingServer(address).withCapabilities(capabilities).build();
  }

  // Each test's site has an address of its own, so they can share a browser.
  pageTests(async (context) => {
    browser ??= await start(context);
    return readerOf({
      goto: (url) => browser.get(url),
      evaluate: (action, argument = null) =>
        browser.executeScript(`return (${action})(arguments[0])`, argument),
      type: (text) => browser.actions().sendKeys(text).perform(),
      press(...names) {
        const [keys, actions] = [names.map((each) => KEYS[each] ?? each), browser.actions()];
        for (const key of keys) actions.keyDown(key);
        for (const key of keys.reverse()) actions.keyUp(key);
        return actions.perform();
      },
    });
  });
});
