import { fitMlp, plot } from "../../src";

const steps = (length) => Array.from({ length }, (_, t) => t + 1);

/** The arguments for a chain of states T with observations W. In an MEMM, the arrows point up. */
export function unrolled(length, kind = "hmm") {
  const parents = {};
  const tex = {};
  for (const t of steps(length)) {
    parents[`T${t}`] = [...(t > 1 ? [`T${t - 1}`] : []), ...(kind === "memm" ? [`W${t}`] : [])];
    parents[`W${t}`] = kind === "memm" ? [] : [`T${t}`];
    Object.assign(tex, { [`T${t}`]: `T_{${t}}`, [`W${t}`]: `W_{${t}}` });
  }
  return [parents, { tex, observed: steps(length).map((t) => `W${t}`), undirected: kind === "crf" }] as const;
}

export const FORWARD = { past: [], before: ["past"], now: ["before"], seen: ["now"] };
export const DIAMOND = { cloudy: [], sprinkler: ["cloudy"], rain: ["cloudy"], wet: ["sprinkler", "rain"] };
export const naiveBayes = (count) => ({
  y: [],
  ...Object.fromEntries(steps(count).map((k) => [`x${k}`, ["y"]])),
});

const INSURANCE = {
  "age of the driver": [],
  "socioeconomic status": ["age of the driver"],
  "aversion to risk": ["age of the driver", "socioeconomic status"],
  "good student": ["age of the driver", "socioeconomic status"],
  "advanced training": ["age of the driver", "aversion to risk"],
  "driving skill": ["age of the driver", "advanced training"],
  "make and model": ["socioeconomic status", "aversion to risk"],
  "year of the vehicle": ["socioeconomic status", "aversion to risk"],
  "annual mileage": [],
  "anti-lock brakes": ["make and model", "year of the vehicle"],
  "quality of driving": ["driving skill", "aversion to risk"],
  "driving history": ["driving skill", "aversion to risk"],
  "airbag fitted": ["make and model", "year of the vehicle"],
  "value of the car": ["make and model", "year of the vehicle", "annual mileage"],
  "severity of accident": ["anti-lock brakes", "annual mileage", "quality of driving"],
  "car is stolen": ["value of the car"],
  "damage to own car": ["severity of accident"],
  "medical costs": ["severity of accident", "age of the driver", "airbag fitted"],
  "liability costs": ["severity of accident"],
  "property costs": ["damage to own car", "car is stolen", "value of the car"],
};

export async function penguinMlp() {
  const examples = ["Adelie", "Gentoo", "Chinstrap"].map((label, k) => ({
    features: { bill_length_mm: k, "body mass": k * k },
    label,
  }));
  return fitMlp(examples, { head: "softmax", hidden: [4], maxIterations: 2 });
}

/** The graphs that a course draws. */
export async function gallery() {
  const tex = { past: "W_{1:t-1}", before: "T_{t-1}", now: "T_t", seen: "W_t" };
  const leaking = { ...FORWARD, seen: ["now", "past"] };
  return {
    hmm: plot.network(...unrolled(4)),
    memm: plot.network(...unrolled(6, "memm")),
    crf: plot.network(...unrolled(10, "crf")),
    forward: plot.network(FORWARD, { tex, title: "The forward step" }),
    leaking: plot.network(leaking, { tex }),
    leakingObserved: plot.network(leaking, { tex, observed: ["past", "seen"] }),
    naiveBayes: plot.network(naiveBayes(7), { observed: Object.keys(naiveBayes(7)).slice(1) }),
    collider: plot.network(
      { a: [], b: [], c: ["a", "b"] },
      { tex: { a: "\\alpha", b: "\\hat\\beta^2", c: "\\mathbf{x}_i^{(n)}" } },
    ),
    diamond: plot.network(DIAMOND, { observed: ["wet"] }),
    ring: plot.network({ A: ["D"], B: ["A"], C: ["B"], D: ["C"] }, { undirected: true }),
    insurance: plot.network(INSURANCE, { observed: ["age of the driver", "driving history"] }),
    fitted: plot.network((await penguinMlp()).model),
    sizes: plot.network([784, 16, 4, 1]),
  };
}
