// Testing and typesetting derivations of six lines. Each is timed once, in a process that has seen none before.
import { derive } from "../dist/src/index.js";
import { alone } from "./alone.mjs";
import { duration, median, printTable, timed } from "./report.mjs";

const DERIVATIONS = {
  "the sigmoid's slope": {
    letters: { z: "real" },
    where: { "sigma(x)": "1 / (1 + exp(-x))" },
    steps: [
      "derivative(sigma(z), z)",
      "-derivative(1 + exp(-z), z) / (1 + exp(-z))^2",
      "exp(-z) / (1 + exp(-z))^2",
      "sigma(z) * exp(-z) / (1 + exp(-z))",
      "sigma(z) * (1 - sigma(z))",
      "<= 1 / 4",
    ],
  },
  "cross-entropy's gradient": {
    letters: { z: "reals", y: "distribution", T: "positive", i: "index" },
    where: { Z: "sum(j, exp(z[j] / T))", "p[j]": "exp(z[j] / T) / Z" },
    steps: [
      "derivative(-sum(j, y[j] log(p[j])), z[i])",
      "derivative(-sum(j, y[j] (z[j] / T - log(Z))), z[i])",
      "derivative(log(Z) - sum(j, y[j] z[j]) / T, z[i])",
      "derivative(Z, z[i]) / Z - y[i] / T",
      "exp(z[i] / T) / (T Z) - y[i] / T",
      "(p[i] - y[i]) / T",
    ],
  },
  "the forward step": {
    parents: { past: [], before: ["past"], now: ["before"], seen: ["now"] },
    steps: [
      "P(past, seen, now)",
      "sum(before, P(past, seen, before, now))",
      "sum(before, P(past, before) P(now, seen | past, before))",
      "sum(before, P(past, before) P(now, seen | before))",
      "sum(before, P(past, before) P(now | before) P(seen | now))",
      "sum(before, P(past, before) P(now | before)) P(seen | now)",
    ],
  },
};

export async function time(name) {
  const loading = await timed(() => derive({ steps: ["1"] }));
  return { loading: loading.seconds, seconds: (await timed(() => derive(DERIVATIONS[name]))).seconds };
}

export default function derivations() {
  printTable(
    "Derivations of six lines, medians of 5 processes",
    Object.keys(DERIVATIONS).map((name) => {
      const runs = Array.from({ length: 5 }, () => alone(import.meta.url, "time", name));
      const typical = (what) => duration(median(runs.map((run) => run[what])));
      return { derivation: name, time: typical("seconds"), "loading mathjs, once": typical("loading") };
    }),
  );
}
