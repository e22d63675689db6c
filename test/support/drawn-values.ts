// A value of every kind that a cell may end in. The kernel and the page must draw each as `show` does.

export const DRAWN_SETUP = `import * as t from "trellium"; import { fraction, matrix, parse } from "mathjs"; import { from } from "arquero";
  const half = { 10: 0.25, 2: 0.75 };
  const chain = t.markovChain({ states: ["10", "2"], initial: half, transitions: { 10: half, 2: half } });
  const counts = [{ observations: [1, 0, 2, 9, 7, 8, 1, 3, 12, 9] }];
  const fit = await t.fitHmm(counts, { emissions: "gaussian", states: 2, restarts: 1 });
  const comparison = await t.compareHmms(counts, { emissions: "poisson", states: [1, 2], restarts: 1 });
  const examples = [1, 2, 3, 4, 5, 6].map((x) => ({ features: { x }, label: x % 3 !== 1 }));
  const logistic = await t.fitLogistic(examples);
  const tagged = [{ observations: ["dogs", "bark"], states: ["N", "V"] }];
  const tagger = await t.fitCrf(tagged, { templates: [{ suffix: 1 }], l2: 1 });
  const steps = await t.fitMarkovChain([["a", "b", "a", "a", "b", "b"]]);
  const table = t.parseCsv("sky,mm\\nsun,0\\nrain,2.5\\n");
  const DISPLAY: any = Symbol.for("Jupyter.display");`;

/** Each expression, and what its text must hold. */
export const DRAWN_VALUES = [
  ["chain", /→ 10 +→ 2\n/],
  ["chain.after(1)", /^10 +2\n0.25 +0.75$/],
  ["[chain.after(1)]", /^10 +2\n/],
  ["chain.transitions", /10 +2\n10 /],
  ["steps", /Log-likelihood -3.2958/],
  ["fit", /standard error/],
  ["fit.model", /Hidden Markov model/],
  ["fit.model.emissions", /mean/],
  ["fit.model.forecast([1], { steps: 2 })", /^steps ahead/],
  ["fit.model.posterior([1, 9])", /^Posterior/],
  ["comparison", /Best by BIC/],
  ["logistic", /oddsRatio/],
  ["logistic.model", /Logistic/],
  ["tagger", /\bN\b[^]*\bV\b/],
  ["tagger.model", /\bN\b[^]*\bV\b/],
  ["t.roc([true, false], [2, 1])", /^ROC curve/],
  ['t.plot.bars({ a: 1 }, { title: "One" })', /^Figure: One$/],
  ['t.explain.paths(chain, { steps: 2, to: "2" })', /\n1\. /],
  ["table", /^sky +mm\n/],
  ["table.summary()", /^column +kind/],
  ["from([{ x: 1 }])", /^x\n1$/],
  ["fraction(1, 3)", /^1\/3$/],
  ["matrix([[1, 2]])", /1.*2/],
  ['parse("x^2")', /^x \^ 2$/],
  ["({ a: 1, b: [2, 3] })", /^a +b\n1 +2, 3$/],
  ["({})", /^\{\}$/],
  ["[1, [2]]", /^\[ 1, \[ 2 \] \]$/],
  ["Float64Array.of(1)", /^Float64Array/],
  ["new Map([[1, 2]])", /^Map/],
  ["new (class Pet { age = 1 })()", /^Pet \{ age: 1 \}$/],
  ["Math.abs", /Function: abs/],
  ["Promise.resolve(1)", /put await/],
  ['({ [DISPLAY]: () => ({ "text/html": "<b>mine</b>" }) })', /Jupyter.display/],
  ['({ [DISPLAY]: async () => ({ "text/plain": "late" }) })', /^late$/],
  ["0.1 + 0.2", /^0.30000000000000004$/],
  ['"text"', /^'text'$/],
  ["2n", /^2n$/],
  ["false", /^false$/],
  ["null", /^null$/],
];
