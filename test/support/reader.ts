// Someone who works through a live page, in any browser. A `driver` has goto, evaluate, type and press.
import { readFileSync } from "node:fs";
import { expect } from "vitest";

export const PATIENT = { timeout: 120_000, interval: 50 };

/** What axe finds on a Playwright page. */
export async function seriousFaults(page) {
  await page.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}

export function readerOf(driver) {
  const { evaluate } = driver;
  const textsOf = (selector) =>
    evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent),
      selector,
    );
  const status = async () => (await textsOf(".toolbar > [role=status]"))[0];
  const isBusy = () => evaluate(() => document.querySelector("[aria-busy=true]") !== null);

  /** Chooses the `k`th button of that name. */
  const choose = (name, k = 0) =>
    evaluate(
      ([name, k]) =>
        [...document.querySelectorAll("button")]
          .filter((each) => each.textContent === name)
          .at(k)
          .click(),
      [name, k],
    );
  const idle = () => expect.poll(isBusy, PATIENT).toBe(false);

  return {
    ...driver,
    textsOf,
    status,
    choose,
    idle,
    async open(url) {
      await driver.goto(url);
      await evaluate(() => window.trelliumReady);
    },
    async run(k) {
      await choose("Run", k);
      await idle();
    },
    async runAll() {
      await choose("Run all");
      await idle();
      return status();
    },
    /** Types over the code of the `k`th cell that shows any. */
    async edit(k, source) {
      await evaluate((k) => [...document.querySelectorAll("[role=textbox]")].at(k).focus(), k);
      await expect
        .poll(() => evaluate(() => document.activeElement.matches(".cm-content")), PATIENT)
        .toBe(true);
      await driver.press("Control", "a");
      await driver.type(source);
    },
    /** The text of each cell's fresh outputs. */
    outputs: () => textsOf(".fresh"),
    /** The text of the file that this button saves. */
    saved: (name) =>
      evaluate(
        (name) =>
          new Promise((resolve) => {
            HTMLAnchorElement.prototype.click = function () {
              fetch(this.href).then((response) => resolve(response.text()));
            };
            [...document.querySelectorAll("button")].find((each) => each.textContent === name).click();
          }),
        name,
      ),
    drop: (name, bytes) =>
      evaluate(
        ([name, bytes]) => {
          const picker = document.querySelector("input[type=file]");
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], name));
          picker.files = transfer.files;
          picker.dispatchEvent(new Event("change"));
        },
        [name, [...bytes]],
      ),
  };
}
