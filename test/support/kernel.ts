import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, beforeAll } from "vitest";
import { KernelClient } from "../../dist/kernel-setup/runner/client";
import { folderWith, ROOT } from "./machine";

export { KernelClient };

/** What a cell published, sorted by kind. */
export function summary({ reply, published }) {
  const of = (type) =>
    published.filter(({ header }) => header.msg_type === type).map(({ content }) => content);
  const printed = (name) => of("stream").flatMap((each) => (each.name === name ? [each.text] : []));
  return {
    of,
    reply: reply?.content,
    types: published.map(({ header }) => header.msg_type),
    value: of("execute_result")[0]?.data["text/plain"],
    stdout: printed("stdout").join(""),
    stderr: printed("stderr").join(""),
    error: stripVTControlCharacters(of("error")[0]?.traceback.join("\n") ?? ""),
  };
}

/** Gives a notebook's folder a Trellium of its own. */
export function installCopy(folder) {
  const copy = join(folder, "node_modules/trellium");
  for (const part of ["package.json", "dist/src", "dist/vendor"])
    cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
}

/** One real kernel for a test file, in a folder outside any project. */
export function useKernel(files = {}) {
  const kernel = {
    folder: folderWith(files),
    client: undefined,
    run: async (code, options) =>
      summary(await kernel.client.execute(code, { stop_on_error: false, ...options })),
    ask: async (type, content, channel) => (await kernel.client.request(type, content, channel)).reply,
    /** Runs the cells in turn, and gives the last one's value. */
    async valueAfter(...cells) {
      let result;
      for (const cell of cells) {
        result = await kernel.run(cell);
        if (result.error) throw new Error(result.error);
      }
      return result.value;
    },
    next: (isWanted) =>
      new Promise((resolve) => {
        const listener = (message) =>
          isWanted(message) && (kernel.client.off("message", listener), resolve(message));
        kernel.client.on("message", listener);
      }),
  };
  beforeAll(async () => void (kernel.client = await KernelClient.start(kernel.folder)));
  afterAll(() => kernel.client.stop());
  return kernel;
}
