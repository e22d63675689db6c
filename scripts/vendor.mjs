// Packages that go into dist/vendor, so that users don't install them. Between them they would bring
// 240 packages, among them a command-line tool of KaTeX's that asks for a newer Node.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { build } from "esbuild";
import { STRING_WIDTH } from "./bundle-site.mjs";
import { noticesFor, packagesIn } from "./notices.mjs";

const STDLIB = "@stdlib/math-base-special-";
const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const FUNCTIONS = Object.keys(devDependencies).filter(
  (name) => name.startsWith(STDLIB) && name !== `${STDLIB}exp`,
);

const TOOLS = ["sucrase", "cross-spawn"];

/** Most of stdlib's weight is tests for engines that lack these. */
const NATIVE = {
  "array-float64": "Float64Array",
  "array-uint32": "Uint32Array",
  "array-uint16": "Uint16Array",
  "array-uint8": "Uint8Array",
  "utils-define-property": "Object.defineProperty",
  "assert-has-generator-support": "() => true",
};
const native = {
  name: "native",
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^@stdlib/(${Object.keys(NATIVE).join("|")})$`);
    onResolve({ filter }, ({ path }) => ({ path: path.slice("@stdlib/".length), namespace: "native" }));
    onLoad({ filter: /./, namespace: "native" }, ({ path }) => ({
      contents: `module.exports = ${NATIVE[path]}`,
    }));
  },
};

/** Where a package is in dist/vendor, or undefined if users install it. */
export function vendored(name, format) {
  const ending = format === "esm" ? ".mjs" : ".js";
  if (name.startsWith(STDLIB)) return `dist/vendor/${name.slice(STDLIB.length)}${ending}`;
  if (name === "string-width" && format === "esm") return `dist/vendor/${name}${ending}`;
  if (TOOLS.includes(name)) return `dist/vendor/${name}.js`;
  if (name === "katex") return "dist/vendor/katex/dist/katex.min.js";
  return name.startsWith("katex/") ? `dist/vendor/${name}` : undefined;
}

export function pathFrom(file, target) {
  return posix.relative(posix.dirname(file), target).replace(/^(?!\.)/, "./");
}

export async function bundleVendor() {
  const shared = {
    bundle: true,
    minify: true,
    logLevel: "warning",
    outdir: "dist/vendor",
    legalComments: "none",
  };
  const entryPoints = Object.fromEntries(FUNCTIONS.map((name) => [name.slice(STDLIB.length), name]));
  const functions = {
    ...shared,
    entryPoints,
    plugins: [native],
    banner: { js: "/*! stdlib. See NOTICES. */" },
  };
  const asModules = { format: "esm", outExtension: { ".js": ".mjs" } };
  const [ofTools, ofFunctions] = await Promise.all([
    build({
      ...shared,
      entryPoints: Object.fromEntries(TOOLS.map((name) => [name, name])),
      platform: "node",
      minify: false,
      metafile: true,
    }),
    build({ ...functions, format: "cjs", metafile: true }),
    build({ ...functions, ...asModules }),
    build({ ...shared, ...asModules, ...STRING_WIDTH, entryPoints: { "string-width": "string-width" } }),
  ]);
  writeFileSync("dist/vendor/NOTICES", noticesFor(packagesIn([ofFunctions, ofTools])));
  const isUsed = (path) => !/\.\w+$/.test(path) || /katex\.min\.(js|css)$|\.woff2$/.test(path);
  for (const part of ["LICENSE", "dist"])
    cpSync(`node_modules/katex/${part}`, `dist/vendor/katex/${part}`, { recursive: true, filter: isUsed });
}

/** Points each `require` of a vendored package, in what was compiled, at its copy. */
export function useVendor() {
  for (const name of readdirSync("dist", { recursive: true }).filter((each) =>
    /^(src|kernel-setup)\b.*\.js$/.test(each),
  )) {
    const file = posix.join("dist", name.replaceAll("\\", "/"));
    const before = readFileSync(file, "utf8");
    const after = before.replace(/(?<=require(?:\.resolve)?\(")[^"]+/g, (name) =>
      vendored(name) ? pathFrom(file, vendored(name)) : name,
    );
    if (after !== before) writeFileSync(file, after);
  }
}
