// The library for bundlers: an ES module for each source file, so that they can leave out what a page doesn't use.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix, relative } from "node:path";
import { build, transform } from "esbuild";
import { pathFrom, vendored } from "./vendor.mjs";

const sourceOf = (path) => relative(".", path).replaceAll("\\", "/");
const moduleOf = (source) => source.replace(/^src/, "dist/modules").replace(/\.ts$/, ".mjs");

const loaderOf = (name) => `dist/modules/loaders/${name.replace(/\W/g, "-")}.cjs`;

/** A package is still loaded on its first use, through a file of its own that a bundler can drop. */
function importOf(name, local) {
  if (vendored(name, "esm"))
    return `import * as ${local}All from "${name}"; const ${local} = () => ${local}All${name.startsWith("@stdlib") ? ".default" : ""};`;
  mkdirSync("dist/modules/loaders", { recursive: true });
  writeFileSync(loaderOf(name), `module.exports = () => require("${name}");\n`);
  return `import ${local} from "${loaderOf(name)}";`;
}

/** The source, with what would keep a bundler from shaking it put another way. */
async function shakeable(source) {
  const imports = [];
  const { code } = await transform(source, { loader: "ts", target: "es2022" });
  const body = code
    .replace(/\brequire\("([^"]+)"\)/g, (_, name) => {
      const local = `required${imports.length}`;
      imports.push(importOf(name, local));
      return `${local}()`;
    })
    // In a browser, Node's modules are empty, and a bundler warns of each name that is imported from one.
    .replace(/^import (\{[^}]*\}) from "node:(\w+)";/gm, 'import node_$2 from "node:$2"; const $1 = node_$2;')
    .replace(/(?<== )(once|onFirstUse|Symbol)\(/g, "/* @__PURE__ */ $&")
    // The progress bar is for a kernel or a terminal, and would bring all of `show` into every bundle.
    .replace("watchFitsWith(progressBar);", "");
  return `${imports.join("")}${body}`;
}

const apart = {
  name: "apart",
  setup({ onLoad, onResolve }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: await shakeable(readFileSync(path, "utf8")),
      loader: "ts",
    }));
    onResolve({ filter: /./ }, ({ kind, importer, path }) => {
      if (kind === "entry-point") return undefined;
      const from = sourceOf(importer);
      const stem = posix.join(posix.dirname(from), path);
      const target = path.startsWith(".")
        ? moduleOf([`${stem}.ts`, `${stem}/index.ts`].find(existsSync))
        : path.startsWith("dist/")
          ? path
          : vendored(path, "esm");
      return { path: target ? pathFrom(moduleOf(from), target) : path, external: true };
    });
  },
};

/** `sources` are the files that the library is made of. */
export function bundleModules(sources) {
  return build({
    entryPoints: sources,
    bundle: true,
    format: "esm",
    target: "es2022",
    outbase: "src",
    outdir: "dist/modules",
    outExtension: { ".js": ".mjs" },
    logLevel: "warning",
    plugins: [apart],
    pure: ["Object.keys", "Object.freeze"],
    // A bundle has no worker.js beside it, and is never run by stock tslab.
    define: { __dirname: "undefined", "require.cache": "undefined" },
  });
}
