// A folder imports only from those before it in its list.
const LAYERS = {
  src: [
    ...["checks", "simd", "numerics", "fitting", "distributions", "trellis", "models", "evaluation"],
    ...["tables", "formats", "explain", "figures", "display", "index", "cells", "course"],
  ],
  "src/models": ["data", "chains", "hmm", "linear", "mlp"],
  "src/course": ["markup", "writing", "sources", "site", "reader", "live", "marking", "handout"],
  "src/course/marking": ["assignment", "submissions"],
  "src/figures": ["base", "data", "models"],
};

const rule = (name, from, to, unless = {}) => ({
  name,
  severity: "error",
  from: { path: from, ...unless.from },
  to: { path: to, ...unless.to },
});

const upward = Object.entries(LAYERS).flatMap(([parent, folders]) =>
  folders
    .slice(0, -1)
    .map((folder, k) =>
      rule(
        "only-from-earlier-layers",
        `^${parent}/${folder}[/.]`,
        `^${parent}/(${folders.slice(k + 1).join("|")})[/.]`,
      ),
    ),
);

export default {
  forbidden: [
    ...upward,
    { name: "no-import-circle", severity: "error", from: {}, to: { circular: true } },
    rule("src-knows-no-kernel", "^src/", "^kernel-setup/"),
    rule("distributions-know-no-memory", "^src/distributions/", "^src/simd/"),
    // Cells load the library's bundle. What runs them may use a few plain helpers, but no second copy of the rest.
    rule(
      "one-copy-of-the-library",
      "^(src/cells|kernel-setup/kernel)/",
      "^src/(?!cells/|checks/(arguments|errors|interrupts|width)|numerics/once|display/(host|mime)|formats/notebook/)",
      { from: { pathNot: "^src/cells/views/" }, to: { dependencyTypesNot: ["type-only"] } },
    ),
    // A shard keeps one sweep for all its sequences, in memory that its thread shares.
    rule("trellis-only-by-its-index", "^src/", "^src/trellis/(?!index)", {
      from: { pathNot: "^src/(trellis|models/linear/tuned)/" },
    }),
  ],
  options: { tsPreCompilationDeps: true, includeOnly: "^(src|kernel-setup)/" },
};
