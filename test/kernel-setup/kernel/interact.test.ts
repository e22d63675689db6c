import { expect, test } from "vitest";
import { CONTROLS, CONTROLS_COMM } from "../../../src/display/mime";
import { summary, useKernel } from "../../support/kernel";

const kernel = useKernel();

test("moving a control redraws in place, and an error shows there too", async () => {
  const { of } = await kernel.run(`import { interact } from "trellium"; let factor = 2;
    interact({ k: { min: 0, max: 9, value: 1 }, who: { choices: ["a", "b"] } }, ({ k, who }) => {
      if (k === 9) throw new Error("too far");
      return who + factor * k;
    })`);
  const [controls, picture] = of("display_data");
  expect(picture.data["text/plain"]).toContain("a2");
  const { id } = controls.data[CONTROLS];
  await kernel.client.request("comm_open", { comm_id: "c", target_name: CONTROLS_COMM, data: { id } });
  async function move(data) {
    const [update] = summary(await kernel.client.request("comm_msg", { comm_id: "c", data })).of(
      "update_display_data",
    );
    expect(update.transient).toEqual(picture.transient);
    return update.data["text/plain"];
  }
  expect(await move({ k: 4 })).toContain("a8");
  expect(await move({ k: 9 })).toContain("too far");
  expect(await move({ k: 99 })).toContain("outside 0 to 9");
  await kernel.run("factor = 10");
  expect(await move({ k: 3, who: "b" })).toContain("b30");
});

test("controls from an earlier kernel are told that they are still", async () => {
  const opened = await kernel.client.request("comm_open", {
    comm_id: "old",
    target_name: CONTROLS_COMM,
    data: { id: "gone" },
  });
  expect(summary(opened).types).toEqual(["comm_close"]);
});

/** Runs a cell that has controls, and returns a way to send on a comm to them. It gives what is updated, as text. */
async function commTo(cell) {
  const { id } = (await kernel.run(cell)).of("display_data")[0].data[CONTROLS];
  async function send(type, content) {
    const updates = summary(await kernel.client.request(type, { comm_id: id, ...content })).of(
      "update_display_data",
    );
    return updates.map(({ data }) => data["text/plain"].split("\n")[0]);
  }
  return {
    open: (values) => send("comm_open", { target_name: CONTROLS_COMM, data: { id, values } }),
    move: (data) => send("comm_msg", { data }),
  };
}

test("a page that shows older values gets the latest picture, which is not drawn again", async () => {
  const { open, move } = await commTo(`let draws = 0;
    interact({ k: { min: 0, max: 9, value: 1 } }, ({ k }) => 100 * k + ++draws)`);
  expect(await open({ k: 1 })).toEqual([]);
  expect(await move({ k: 4 })).toEqual(["402", "k = 4"]);
  expect(await open({ k: 1 })).toEqual(["402", "k = 4"]);
});

test.for(["await new Promise(() => {})", "while (true);"])(
  "a move that is stopped in %s leaves no value behind",
  async (endless) => {
    const { open, move } =
      await commTo(`await interact({ a: { min: 0, max: 9 }, b: { min: 0, max: 9 } }, async ({ a, b }) => {
    if (a === 9) { ${endless} }
    return 10 * a + b;
  })`);
    await open({ a: 0, b: 0 });
    const stopped = move({ a: 9 });
    await new Promise((resolve) => setTimeout(resolve, 500));
    await kernel.ask("interrupt_request", {}, "control");
    expect(await stopped).toEqual([]);
    expect(await move({ b: 2 })).toEqual(["2", "a = 0, b = 2"]);
  },
);
