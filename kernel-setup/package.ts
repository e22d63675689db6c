// Where this package's own files are, in a checkout and when installed.
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** From dist/kernel-setup, and also from dist/src, where this file is part of the marker's script. */
export const PACKAGE_ROOT = join(__dirname, "..", "..");
export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")).version;
export const EXTENSION_FOLDER = join(PACKAGE_ROOT, "dist", "labextension");
export const MARKER_SCRIPT = join(PACKAGE_ROOT, "dist", "src", "marker.js");

/** The command that starts the kernel, up to its connection file. src/cells/evaluator/running.ts explains the flag. */
export const KERNEL_COMMAND = [
  process.execPath,
  "--no-force-async-hooks-checks",
  join(__dirname, "kernel", "main.js"),
];

export const KERNELSPEC = { name: "trellium", display_name: "TypeScript (Trellium)", language: "typescript" };

export const LANGUAGE_INFO = {
  name: "typescript",
  mimetype: "text/typescript",
  file_extension: ".ts",
  codemirror_mode: "typescript",
  pygments_lexer: "typescript",
};
