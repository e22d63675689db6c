import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { KernelClient, summary } from "../../support/kernel";
import { folderWith } from "../../support/machine";

afterEach(() => vi.unstubAllEnvs());

/** A kernel's whole life, in which a type error stops the first cell and the second one runs. */
async function useCache(folder) {
  vi.stubEnv("XDG_CACHE_HOME", folder);
  const client = await KernelClient.start(folderWith({}));
  try {
    const refused = summary(await client.execute('console.log("ran"); Math.abs("a")'));
    expect([refused.reply.ename, refused.stdout]).toEqual(["TypeScriptError", ""]);
    expect(summary(await client.execute("Math.abs(-2)")).value).toBe("2");
  } finally {
    await client.stop();
  }
}

test("the compiler's cache is written once, and again if it is damaged or others could have changed it", async () => {
  const folder = folderWith({});
  await useCache(folder);
  const [name, ...others] = readdirSync(join(folder, "trellium"));
  expect(others).toEqual([]);
  const file = join(folder, "trellium", name);
  async function isReplaced() {
    const before = statSync(file).ino;
    await useCache(folder);
    return statSync(file).ino !== before;
  }
  expect(await isReplaced()).toBe(false);
  writeFileSync(file, readFileSync(file).fill(7, 5000, 500_000));
  expect(await isReplaced()).toBe(true);
  chmodSync(file, 0o666);
  expect(await isReplaced()).toBe(process.platform !== "win32");
});

test("the kernel works where no cache can be written", async () => {
  await useCache(join(folderWith({ "a-file": "" }), "a-file"));
});
