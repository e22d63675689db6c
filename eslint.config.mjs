import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

// A folder of src/ imports only from the folders before it.
const layers = [
  "checks",
  "simd",
  "numerics",
  "distributions",
  "trellis",
  "features",
  "models",
  "evaluation",
  "files",
  "explain",
  "figures",
  "notebook",
  "cells",
  "views",
  "publish",
  "page",
];
const mayUseNode = ["files", "publish"];
// These ask for Node's modules as they run, and do without them in a browser.
const mayAskForNode = [
  "src/models/linear/tuned/threads.ts",
  "src/models/linear/worker.ts",
  "src/cells/types/newer-engine.ts",
];

const noNode = { regex: "^node:", message: "The models must bundle for a browser." };
const noKernel = { regex: "kernel-setup", message: "kernel-setup/ imports src/, never the reverse." };
const noTslab = { regex: "^@?tslab", message: "Only what parses or checks types imports tslab." };
const onlyDoor = { regex: "/trellis/", message: "Import the trellis through its index.ts." };
const noScratch = { regex: "/simd/", message: "A distribution knows nothing of memory." };
const noHeavy = { regex: "^(mathjs|plotly)", allowTypeImports: true, message: "This loads on first use." };

function forbid(files, patterns, ignores = []) {
  return { files, ignores, rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] } };
}

function layerRules(layer, index) {
  const later = [...layers.slice(index + 1), "index"].join("|");
  const upward = {
    regex: `^(\\.\\./)+(${later})(/|$)`,
    message: `${layer}/ imports only from earlier layers.`,
  };
  const node = mayUseNode.includes(layer) ? [] : [noNode];
  const rules = [
    upward,
    noKernel,
    noTslab,
    noHeavy,
    ...node,
    ...(layer === "distributions" ? [noScratch] : []),
  ];
  return [
    forbid([`src/${layer}/**`], [...rules, onlyDoor]),
    // A shard keeps one sweep for all its sequences, in memory that its thread shares.
    ...(layer === "models" ? [forbid(["src/models/linear/tuned/**"], rules)] : []),
  ];
}

export default defineConfig(
  { ignores: ["dist", "build", "src/simd/binary.ts"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-undef": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  {
    files: ["src/**", "kernel-setup/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // Heavy packages load on first use.
      "@typescript-eslint/no-require-imports": [
        "error",
        {
          allow: [
            "^mathjs/",
            "^csv-(parse|stringify)/",
            "^@stdlib/",
            "^iconv-lite$",
            "^valibot$",
            "^string-width$",
          ],
        },
      ],
    },
  },
  forbid(["src/*.ts"], [noKernel, noTslab, noHeavy, noNode]),
  layers.map(layerRules),
  {
    files: ["src/**"],
    ignores: [...mayUseNode.map((layer) => `src/${layer}/**`), ...mayAskForNode],
    rules: {
      "no-restricted-properties": ["error", { property: "getBuiltinModule", message: noNode.message }],
    },
  },
  forbid(["src/cells/types/**", "src/page/checker/**"], [noKernel, noNode]),
  forbid(["src/page/worker/**"], [noKernel, noTslab, noHeavy, noNode]),
  forbid(
    ["kernel-setup/**"],
    [noTslab],
    ["kernel-setup/kernel/**", "kernel-setup/marking/{statements,checks}.ts"],
  ),
);
