import { expect, test, vi } from "vitest";
import { fitHmm } from "../../src";
import { M } from "../support/models";

test("in a terminal the bar redraws one line, and a quick fit shows nothing", async () => {
  let now = 0;
  const written = [];
  vi.spyOn(performance, "now").mockImplementation(() => now);
  vi.spyOn(process, "stderr", "get").mockReturnValue({
    isTTY: true,
    columns: 80,
    write: (text) => written.push(text),
  });
  const fit = (step) =>
    fitHmm([{ observations: ["0", "1"] }], {
      start: M,
      tolerance: 0,
      maxIterations: 4,
      onProgress: () => (now += step),
    });
  await fit(100);
  expect(written).toEqual([]);
  await fit(200);
  vi.restoreAllMocks();
  expect(written.map((text) => [text[0], text.endsWith("\n")])).toEqual([
    ["\r", false],
    ["\r", false],
    ["\r", true],
  ]);
});
