import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findChrome } from "../../../kernel-setup/runner/browser";
import { fileWith, folderWith, need, trellium } from "../../support/machine";
import { pretending, programs } from "./stand-ins";

// The standard library is loaded first, since only Jupyter is to believe in the other system.
// Without ctypes, platformdirs reads Windows' folders from the environment.
const ASK_JUPYTER = `import json, os, pathlib, subprocess, sys, tempfile, urllib.request
sys.platform, sys.modules["ctypes"] = sys.argv[1], None
from jupyter_core.paths import jupyter_data_dir
for settings in json.loads(sys.argv[2]):
    before = dict(os.environ)
    os.environ.update(settings)
    print(jupyter_data_dir())
    os.environ.clear()
    os.environ.update(before)`;

test.for(["linux", "darwin", "win32"])(
  "on %s, install goes where jupyter_core looks",
  (platform, context) => {
    const python = join(dirname(need(context, "jupyter-lab")), "python");
    const [HOME, APPDATA, LOCALAPPDATA, other] = Array.from({ length: 4 }, () => folderWith());
    const base = { HOME, APPDATA, LOCALAPPDATA, XDG_DATA_HOME: "", JUPYTER_DATA_DIR: "" };
    const cases = [
      ...["1", "", "Off"].map((value) => ({ JUPYTER_PLATFORM_DIRS: value })),
      { JUPYTER_PLATFORM_DIRS: "true", XDG_DATA_HOME: other },
      { APPDATA: "", JUPYTER_CONFIG_DIR: other },
    ];
    const args = ["-c", ASK_JUPYTER, platform, JSON.stringify(cases)];
    const theirs = execFileSync(python, args, { env: base, encoding: "utf8" });
    const ours = cases.map((settings) => {
      const { stdout } = trellium(["install"], { ...base, ...settings, ...pretending(platform) });
      return /extension in (.*)/.exec(stdout)[1];
    });
    expect(ours).toEqual(theirs.trimEnd().split("\n"));
  },
);

test.each(["VIRTUAL_ENV", "CONDA_PREFIX"])("--sys-prefix prefers %s to another Jupyter on PATH", (name) => {
  const [active, other] = [folderWith(), programs({ "bin/jupyter": "", "share/jupyter/lab": "" })];
  const installedIn = (prefix) => existsSync(join(prefix, "share/jupyter/kernels/trellium"));
  const none = { PATH: join(other, "bin"), VIRTUAL_ENV: "", CONDA_PREFIX: "" };
  trellium(["install", "--sys-prefix"], { ...none, [name]: active });
  expect([active, other].map(installedIn)).toEqual([true, false]);
  trellium(["install", "--sys-prefix"], none);
  expect(installedIn(other)).toBe(true);
});

test("a file where a folder is wanted is named, and unharmed", () => {
  const file = fileWith("mine");
  const course = folderWith({ "a.ipynb": '{ "nbformat": 4, "cells": [] }' });
  for (const [args, env] of [
    [["init", file]],
    [["init", join(file, "course")]],
    [["install", "--prefix", file]],
    [["install"], { JUPYTER_DATA_DIR: file }],
    [["build", course, "--out", file]],
    [["lab"], { PATH: "", XDG_CACHE_HOME: file }],
  ]) {
    const { status, stderr } = trellium(args, env);
    expect([status, stderr]).toEqual([1, `${file} is a file, and a folder is needed there\n`]);
  }
  expect(readFileSync(file, "utf8")).toBe("mine");
});

test("Edge is found where Windows keeps it", (context) => {
  context.skip(process.platform !== "linux", "another browser would be found first");
  const edge = "Microsoft/Edge/Application/msedge.exe";
  const folder = folderWith({ [edge]: "" });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATH", "").stubEnv("TRELLIUM_CHROME", "").stubEnv("PROGRAMFILES(X86)", folder);
  expect(findChrome()).toBe(join(folder, edge));
});

// Node on Linux can't load zeromq's binary for macOS, so the kernel fails as it would on an old Mac.
test("doctor blames a macOS before 14, and no later one", () => {
  const doctorOn = (darwin) => trellium(["doctor"], { PATH: "", ...pretending("darwin", darwin) }).stdout;
  expect(doctorOn("22.6.0")).toMatch(/broken +macOS 14 +.*zeromq/);
  expect(doctorOn("23.0.0")).not.toContain("macOS 14");
});
