import { spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFolder } from "../../../dist/src/course/writing/write-folder";
import { writeCsv } from "../../../src";
import { CLI, folderWith, notebookOf, ROOT } from "../../support/machine";

const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

describe.skipIf(process.platform === "win32")("on a Unix system", () => {
  /** As on a full disk, a write past the first few kilobytes is cut short. */
  const onFullDisk = (cwd, ...args) =>
    spawnSync("sh", ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, ...args], {
      cwd,
      encoding: "utf8",
    });
  const script = (code) => [
    "-e",
    `const t = require(${JSON.stringify(ROOT)}), many = Array.from({ length: 9000 }, (_, x) => x); ${code}`,
  ];

  test.each([
    ["run", [CLI, "run", "long.ipynb"]],
    ["build", [CLI, "build", "course", "--out", "site"]],
    ["init", [CLI, "init", "course"]],
    ["writeCsv", script('t.writeCsv(many.map((x) => ({ x })), "old.txt")')],
    [
      "saveModel",
      script('t.saveModel(t.logistic({ weights: Object.fromEntries(many.map((x) => [x, 1])) }), "old.txt")'),
    ],
  ])("on a full disk, %s fails and changes nothing", (_, args) => {
    const folder = folderWith({
      "old.txt": "old",
      "long.ipynb": notebookOf('console.log("x".repeat(30000))'),
      "course/a.ipynb": notebookOf(),
    });
    writeFolder(
      new Map([
        ["index.html", "old"],
        ["gone.html", "old"],
      ]),
      join(folder, "site"),
      "build",
    );
    const before = contentsOf(folder);
    const { status, stderr } = onFullDisk(folder, ...args);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/can't be written.*too large/)]);
    expect(contentsOf(folder)).toEqual(before);
  });

  test("a file that is replaced keeps its mode, and a link stays a link", () => {
    const folder = folderWith({ "real.csv": "old" });
    chmodSync(join(folder, "real.csv"), 0o660);
    symlinkSync("real.csv", join(folder, "link.csv"));
    writeCsv([{ x: 1 }], join(folder, "link.csv"));
    expect(lstatSync(join(folder, "link.csv")).isSymbolicLink()).toBe(true);
    expect([statSync(join(folder, "real.csv")).mode & 0o777, contentsOf(folder)["real.csv"]]).toEqual([
      0o660,
      '\ufeff"x"\n1\n',
    ]);
  });

  test("killed at any step, a build leaves each page with its parts, and can be run again", () => {
    const siteOf = (k) => [
      ["a.html", `parts/${k}.js`],
      ["b.html", `parts/${k}.js`],
      [`parts/${k}.js`, "whole"],
    ];
    let steps = 0;
    for (let isKilled = true; isKilled; steps++) {
      const out = folderWith();
      writeFolder(new Map(siteOf(1)), out, "build");
      const code = `const fs = require("node:fs"); let left = ${steps};
        for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
          const real = fs[name];
          fs[name] = (...args) => (left-- > 0 ? real(...args) : process.kill(process.pid, "SIGKILL"));
        }
        require("./dist/src/course/writing/write-folder").writeFolder(new Map(${JSON.stringify(siteOf(2))}), process.argv[1], "build");`;
      isKilled = spawnSync(process.execPath, ["-e", code, out], { cwd: ROOT }).signal === "SIGKILL";
      const left = contentsOf(out);
      expect([left[left["a.html"]], left[left["b.html"]]]).toEqual(["whole", "whole"]);
      writeFolder(new Map(siteOf(3)), out, "build");
      expect(contentsOf(out)).toEqual({
        ...Object.fromEntries(siteOf(3)),
        ".trellium-site": expect.any(String),
      });
    }
    expect(steps).toBeGreaterThan(8);
  });
});

test("a file that was changed is neither replaced nor removed, but other ends of lines are no change", () => {
  const out = folderWith();
  const write = (...names) => writeFolder(new Map(names.map((name) => [name, "new\n"])), out, "build");
  writeFolder(
    new Map([
      ["a", "a\n"],
      ["b", "b\n"],
    ]),
    out,
    "build",
  );
  writeFileSync(join(out, "a"), "a\r\n");
  writeFileSync(join(out, "b"), "mine");
  for (const names of [["a", "b"], ["a"]])
    expect(() => write(...names)).toThrow(/changed since the last build.*: b\./);
  expect(contentsOf(out)).toMatchObject({ a: "a\r\n", b: "mine" });
});

test("a folder that release 0.1.0 wrote is replaced, unless a file is newer than its list", () => {
  const released = () =>
    folderWith({ "search.html": "old", "a.html": "old", ".trellium-site": "search.html\na.html" });
  const [out, edited, files] = [released(), released(), new Map([["search.html", "new"]])];
  expect(() => writeFolder(files, out, "handout")).toThrow('what "trellium build" wrote');
  writeFolder(files, out, "build");
  expect(readdirSync(out).sort()).toEqual([".trellium-site", "search.html"]);
  utimesSync(join(edited, "a.html"), new Date(), new Date(Date.now() + 60_000));
  expect(() => writeFolder(files, edited, "build")).toThrow(/changed since.*a\.html/);
});
