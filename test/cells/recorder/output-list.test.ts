import { expect, test } from "vitest";
import { OutputList } from "../../../src/cells/recorder/output-list";

const printed = (text, name = "stdout") => ["stream", { name, text }];
const shown = (text, display_id?, type = "display_data") => [
  type,
  { data: { text }, transient: { display_id } },
];
const cleared = (wait) => ["clear_output", { wait }];

function textsAfter(messages, limit?) {
  const list = new OutputList(limit);
  for (const [type, content] of messages) list.take(type, content);
  return list.outputs.map(({ text, data, evalue }) => text ?? data?.text ?? evalue);
}

test("a stream's pieces join, until something else comes between", () => {
  const messages = [printed("a"), printed("b"), printed("c", "stderr"), shown("d"), printed("e")];
  expect(textsAfter(messages)).toEqual(["ab", "c", "d", "e"]);
});

test("an update replaces every display of its id, and no other", () => {
  const updates = [shown("new", "x", "update_display_data"), shown("none", undefined, "update_display_data")];
  const messages = [printed("a"), printed("b"), shown("1", "x"), shown("2"), shown("3", "x"), ...updates];
  expect(textsAfter(messages)).toEqual(["ab", "new", "2", "new"]);
});

test("a clearing that waits takes effect with the next output, and not with any other message", () => {
  const waiting = [printed("a"), cleared(true), ["comm_msg", {}], ["execute_input", {}]];
  expect(textsAfter(waiting)).toEqual(["a"]);
  expect(textsAfter([...waiting, printed("b"), printed("c")])).toEqual(["bc"]);
  expect(textsAfter([printed("a"), cleared(false)])).toEqual([]);
});

test("a full list says so once, still takes an error, and starts anew when it is cleared", () => {
  const limit = { outputs: 2, characters: 3, notice: "cut" };
  const messages = [printed("ab"), printed("cde"), shown("f"), ["error", { evalue: "oops" }]];
  expect(textsAfter(messages, limit)).toEqual(["abc", "cut", "oops"]);
  expect(textsAfter([...messages, cleared(true), printed("g")], limit)).toEqual(["g"]);
  const displays = [..."1234"].map((text) => shown(text));
  expect(textsAfter(displays, limit)).toEqual(["1", "2", "3", "cut"]);
});
