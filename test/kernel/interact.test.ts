import { expect, test } from "vitest";
import { CONTROLS, CONTROLS_COMM } from "../../src/notebook/mime";
import { summary, useKernel } from "../support/kernel";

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
