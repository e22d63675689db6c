import katex from "katex";
import { expect, test } from "vitest";
import { categorical, explain, hmm } from "../../src";
import { carried, HOSTILE, office, uniformChain, weather } from "../support/models";
import { expectClose } from "../support/numbers";

const texOf = ({ steps }) => steps.map((step) => step.tex).join("\n");

function typeset({ title, steps }) {
  const inline = [title, ...steps.map(({ reason }) => reason)].flatMap((text) => [
    ...text.matchAll(/\$((?:\\.|[^$])+)\$/g),
  ]);
  const options = { displayMode: true, strict: false, output: "mathml" };
  return [...inline.map((match) => match[1]), ...steps.map((step) => step.tex)]
    .map((formula) => katex.renderToString(formula, options).replace(/<annotation.*<\/annotation>/s, ""))
    .join("");
}

test("the paths to sun add up to 109/250", () => {
  const derivation = explain.paths(weather, { steps: 2, to: "sun" });
  expect(derivation).toMatchObject({ exact: "109/250", value: 0.436, cutShort: undefined });
  for (const p of [0.032, 0.056, 0.048, 0.016, 0.196, 0.012, 0.042, 0.018])
    expect(texOf(derivation)).toContain(`= ${p}`);
  expect(explain.paths(weather, { steps: 2, to: "sun", from: "cloud" }).exact).toBe("17/50");
});

test("the forward and Viterbi tables end in the exact fractions of enumeration", () => {
  expect(explain.forward(office, carried).exact).toBe("98887/4000000");
  expect(explain.viterbi(office, carried)).toMatchObject({
    value: ["sun", "sun", "sun"],
    exact: "2401/500000",
  });
});

test("the output units are worked on the given numbers", () => {
  expect(texOf(explain.logit(0.8))).toContain("\\frac{4}{5} \\div \\frac{1}{5} = 4");
  expectClose(explain.sigmoid(Math.log(3)).value, 0.75);
  expect(texOf(explain.softmax([1000, 1001, 998]))).toContain("998 & -3 & 0.04979 & 0.03512");
});

test("a large problem is cut short, says so, and still has its whole result", () => {
  const long = Array(2000).fill("coat");
  const derivations = [
    explain.forward(office, long),
    explain.viterbi(office, long),
    explain.paths(weather, { steps: 1e9, to: "sun" }),
  ];
  for (const derivation of derivations) {
    expect(derivation.cutShort).toMatch(/first|stops/);
    expect(texOf(derivation).length).toBeLessThan(5000);
  }
  expectClose(derivations[0].value, office.logLikelihood(long));
  expectClose(derivations[2].value, 13 / 29);
});

test("every formula typesets, and users' names stay text", () => {
  const chain = uniformChain(HOSTILE.slice(0, 4));
  const model = hmm({ chain, emissions: categorical({ symbols: chain.states, table: chain.transitions }) });
  const derivations = [
    explain.sigmoid(-800),
    explain.logit(1e-300),
    explain.softmax([1, -Infinity, 1e300], { temperature: 3 }),
    explain.paths(uniformChain(HOSTILE), { steps: 1, to: "$x_1$", from: "a|b" }),
    explain.viterbi(model, ["%{y}", null]),
    explain.forward(model, chain.states),
  ];
  const pages = derivations.map(typeset);
  for (const page of pages) expect(page).not.toMatch(/<img|NaN|undefined/);
  expect(pages[5].replace(/<[^>]*>/g, "")).toContain("$x_1$");
});

test("the stationary distribution and a Baum-Welch update are worked in fractions", () => {
  expect(texOf(explain.stationary(weather))).toMatch(/\{13\}\{29\}.*\{9\}\{29\}.*\{7\}\{29\}/s);
  expect(typeset(explain.stationary(uniformChain(HOSTILE)))).not.toContain("<img");
  const update = explain.baumWelch(office, carried);
  expectClose(update.value.chain.initial, office.posterior(carried).marginals()[0]);
  expect(typeset(update)).not.toMatch(/NaN|undefined/);
  expect(explain.baumWelch(office, Array(100).fill("coat")).cutShort).toBeDefined();
});
