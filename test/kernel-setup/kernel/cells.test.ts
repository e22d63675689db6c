import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useKernel } from "../../support/kernel";

const { run, valueAfter, folder } = useKernel({ "helper.ts": "export const half = (x: number) => x / 2;" });

test("a function sees a later assignment, and a later cell sees the function's", async () => {
  expect(await valueAfter("let m = 1; function f() { return m }", "m = 5", "f()")).toBe("5");
  expect(await valueAfter("function bump() { m++ }", "bump(); bump()", "m")).toBe("7");
});

test("a function sees a later redefinition", async () => {
  const cells = ["const g = () => 1; const h = () => g() + 10", "const g = () => 2", "h()"];
  expect(await valueAfter(...cells)).toBe("12");
});

test("a cell can be rerun, and a name redeclared with another type", async () => {
  const cell = "class Box { n = 1 }; enum E { A }; const c = new Box().n";
  expect(await valueAfter(cell, cell, 'const c = "text"', "c.length")).toBe("4");
});

test("shorthand, destructuring and a variable named exports work across cells", async () => {
  expect(await valueAfter("const q = 3", "({ q })")).toBe("q\n3");
  expect(
    await valueAfter("let { a, b: [d = 4] } = { a: 1, b: [] as number[] }", "[a, d] = [d, a]", "a - d"),
  ).toBe("3");
  expect(await valueAfter("const exports = 2", "exports + 1")).toBe("3");
});

test("top-level await, for await and import() work", async () => {
  const loop =
    "let seen = 0; for await (const k of (async function* () { yield 1; yield 2 })()) seen += k; seen";
  expect(await valueAfter(loop)).toBe("3");
  writeFileSync(`${folder}/late.mjs`, "export default await Promise.resolve(7);");
  expect(await valueAfter('const name = "./late.mjs"; (await import(name)).default')).toBe("7");
});

test("trellium, mathjs, tslab, Node and local files import with their types, outside any project", async () => {
  expect(await valueAfter('import { sigmoid } from "trellium"; sigmoid(0)')).toBe("0.5");
  expect((await run('sigmoid("0")')).error).toContain("not assignable to parameter of type 'number'");
  expect(await valueAfter('import { gcd } from "mathjs"; gcd(12, 18)')).toBe("6");
  expect((await run("gcd({}, {})")).reply.status).toBe("error");
  expect(await valueAfter('import { basename } from "node:path"; basename("a/b")')).toBe("'b'");
  expect(await valueAfter('import { half } from "./helper"; half(3)')).toBe("1.5");
  const shown = await run('import * as tslab from "tslab"; tslab.display.html("<b>x</b>")');
  expect(shown.of("display_data")[0].data).toEqual({ "text/html": "<b>x</b>" });
});

test("a package installed while the kernel runs can be imported, and variables survive", async () => {
  expect((await run('import { answer } from "late"; answer')).reply.status).toBe("error");
  mkdirSync(`${folder}/node_modules/late`, { recursive: true });
  writeFileSync(`${folder}/node_modules/late/index.js`, "exports.answer = 42;");
  writeFileSync(`${folder}/node_modules/late/index.d.ts`, "export const answer: number;");
  expect(await valueAfter("const kept = 1", 'import { answer } from "late"; answer + kept')).toBe("43");
});

test("a last value draws itself", async () => {
  const { of } = await run('import { plot } from "trellium"; plot.bars({ a: 1 })');
  expect(of("execute_result")[0].data).toHaveProperty(
    ["application/vnd.plotly.v1+json", "data", 0, "y"],
    [1],
  );
});

test("a misspelt state is a type error", async () => {
  const cell =
    'import { markovChain } from "trellium"; markovChain({ states: ["sun"], initial: { snu: 1 }, transitions: { sun: { sun: 1 } } })';
  expect((await run(cell)).error).toMatch(/'snu' does not exist/);
});

test("a type error shows its line with a caret, and nothing runs", async () => {
  const { error, stdout } = await run('console.log("ran");\nconst n: number = "one";');
  const lines = error.split("\n");
  const at = lines.findIndex((line) => line.includes("const n"));
  expect(lines[at + 1].indexOf("^")).toBe(lines[at].indexOf("n:"));
  expect(stdout).toBe("");
});

test("a type error in an imported file shows that file's line", async () => {
  writeFileSync(`${folder}/wrong.ts`, "// No import.\nexport const half = softmax([0, 0]);");
  const { error } = await run('import { half } from "./wrong"');
  expect(error).toMatch(/wrong.ts, line 2\n +export const half[^]*import \{ softmax \} from/);
});

test("a thrown error shows the cells' own lines, and none of the kernel's", async () => {
  await run('interface Unused {\n  a: 1;\n}\nfunction boom() {\n  throw new RangeError("no");\n}');
  const { error, reply } = await run("type T = 1;\n\nboom()");
  expect(reply).toMatchObject({ status: "error", ename: "RangeError", evalue: "no" });
  expect(error).toMatch(/line 3.*line 5|line 5.*line 3/s);
  expect(error).not.toMatch(/kernel-setup|node:/);
});

test("process.exit, a late throw and a lost rejection leave the kernel alive", async () => {
  expect((await run("process.exit(1)")).error).toContain("process.exit");
  await run('setTimeout(() => { throw new Error("late") }); void Promise.reject(new Error("lost"))');
  expect(await valueAfter("await new Promise((done) => setTimeout(done, 50)); 1 + 1")).toBe("2");
});

test("100,000 printed lines all arrive, in order and batched", async () => {
  const { stdout, of } = await run("for (let i = 0; i < 100000; i++) console.log(i)");
  expect(stdout).toBe(Array.from({ length: 100_000 }, (_, i) => `${i}\n`).join(""));
  expect(of("stream").length).toBeLessThan(1000);
});

test("2,000 displays all arrive, in order with what is printed", async () => {
  const { types } = await run(
    'import { show } from "trellium"; for (let i = 0; i < 2000; i++) { show(i); console.log(i) }',
  );
  expect(types.slice(1)).toEqual(Array(2000).fill(["display_data", "stream"]).flat());
});

test("a huge value is shortened", async () => {
  for (const cell of [
    '"x".repeat(1e7)',
    "Array(1e6).fill(1)",
    "Object.fromEntries(Array.from({ length: 1e5 }, (_, k) => [k, k]))",
  ])
    expect((await valueAfter(cell)).length).toBeLessThan(50_000);
});

test("a value can draw itself later, and as bytes", async () => {
  await run(`import { show } from "trellium";
    const picture = { async [Symbol.for("Jupyter.display")]() {
      await new Promise((done) => setTimeout(done, 100));
      return { "image/png": Uint8Array.of(0x89, 0x50, 0x4e, 0x47), "image/svg+xml": Buffer.from("<svg>é</svg>") };
    } }`);
  const drawn = {
    "image/png": "iVBORw==",
    "image/svg+xml": "<svg>é</svg>",
    "text/plain": expect.stringContaining("Jupyter.display"),
  };
  expect((await run("picture")).of("execute_result")[0].data).toEqual(drawn);
  const { of, types } = await run('show(picture); console.log("after")');
  expect([types.slice(1), of("update_display_data")[0].data]).toEqual([
    ["display_data", "stream", "update_display_data"],
    drawn,
  ]);
  const broken = await run('({ async [Symbol.for("Jupyter.display")]() { throw new Error("no ink") } })');
  expect(broken.reply.evalue).toBe("no ink");
});
