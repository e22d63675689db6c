import { expect, test, vi } from "vitest";
import { TextBatcher } from "../../../src/cells/recorder/text-batcher";

test("text waits for more of its stream, but not for another stream or for ever", async () => {
  const sent = [];
  const batcher = new TextBatcher(({ name, text }) => sent.push(`${name} ${text}`));
  batcher.add("stdout", "a");
  batcher.add("stdout", "b");
  expect(sent).toEqual([]);
  batcher.add("stderr", "c");
  expect(sent).toEqual(["stdout ab"]);
  await vi.waitFor(() => expect(sent).toEqual(["stdout ab", "stderr c"]));
});
