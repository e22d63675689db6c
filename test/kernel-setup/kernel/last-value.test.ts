import { beforeAll, describe, expect, test } from "vitest";
import { DRAWN_SETUP, DRAWN_VALUES } from "../../support/drawn-values";
import { installCopy, useKernel } from "../../support/kernel";

const LOADED = String.raw`Object.keys(require.cache).filter((path) => /dist.src.(index|models|figures|display.draw)/.test(path))`;

describe.each(["the kernel's library", "the folder's own copy"])("with %s", (which) => {
  const { run, valueAfter, folder } = useKernel();
  const isCopy = which.includes("copy");
  beforeAll(async () => {
    if (isCopy) installCopy(folder);
    await valueAfter(DRAWN_SETUP);
  });

  test.for(DRAWN_VALUES)("%s draws as show draws it", async ([value, text]) => {
    const [last, shown] = [await run(value), await run(`t.show(${value})`)];
    expect([last.error, shown.error]).toEqual(["", ""]);
    const [{ data }] = last.of("execute_result");
    expect(data).toEqual([...shown.of("display_data"), ...shown.of("update_display_data")].at(-1).data);
    expect(last.value).toMatch(text);
  });

  test("what a value shows while it draws itself comes first", async () => {
    const { of, value } = await run('({ [DISPLAY]: () => (t.show(1), { "text/plain": "2" }) })');
    expect([of("display_data").map(({ data }) => data["text/plain"]), value]).toEqual([["1"], "2"]);
  });

  test("a refused input throws the error that cells know", async () =>
    expect(await valueAfter("await t.input().catch((error) => error instanceof t.TrelliumError)")).toBe(
      "true",
    ));

  test("one copy is loaded, also after another is installed", async () => {
    if (!isCopy) installCopy(folder);
    expect(await valueAfter('require("trellium").hmm === t.hmm')).toBe("true");
    expect(await valueAfter(`${LOADED}.map((path) => /node_modules.trellium/.test(path))`)).toBe(
      `[ ${isCopy} ]`,
    );
  });
});
