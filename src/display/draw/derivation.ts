// Derivations, as Markdown with TeX. Every Jupyter front end typesets that, trusted or not.
import type { Derivation, Step } from "../../explain/derivation";
import { inColumns, plainText } from "../../explain/plain-text";
import { tex } from "../../explain/tex";
import type { Bundle } from "../mime";
import { escapeHtml, paragraph, stack, type Block } from "./html";

export function derivationBundle(derivation: Derivation<unknown>): Bundle {
  return markdownBundle(derivation.steps[0]?.line ? testedBlock(derivation) : workedBlock(derivation));
}

export const markdownBundle = ({ html, text }: Block): Bundle => ({
  "text/markdown": html,
  "text/plain": text,
});

/** The steps are a list with no blank line, which needs no <p>: Jupyter's sanitised export prints that tag as text. */
function workedBlock({ title, steps, cutShort }: Derivation<unknown>): Block {
  const note = cutShort ? [`Cut short. ${cutShort} The result covers the whole problem.`] : [];
  const markdown = steps.map((step, k) =>
    `${k + 1}. ${step.reason}\n$$\n${step.tex}\n$$`.replace(/\n+/g, "\n    "),
  );
  const heading = [paragraph("", plainText(title)), ...note.map((line) => paragraph(plainText(line)))];
  const text = steps.map(
    (step, k) => `${k + 1}. ${plainText(step.reason)}\n${plainText(step.tex).replace(/^/gm, "     ")}`,
  );
  return {
    html: [...heading.map(({ html }) => html), markdown.join("\n")].join("\n\n"),
    text: [plainText(title), ...note.map(plainText), ...text].join("\n\n"),
  };
}

function testedBlock({ title, steps, where = [], at = [] }: Derivation<unknown>): Block {
  const note = (formula: (source: string) => string): string =>
    Object.entries({ With: where, "The numbers are for": at })
      .flatMap(([lead, all]) => (all.length > 0 ? `${lead} ${all.map(formula).join(", ")}.` : []))
      .join(" ");
  const prose = (text: string, style: string, plain = text): Block[] =>
    text ? [{ html: `<div style="${style}">${withFormulas(text)}</div>`, text: plainText(plain) }] : [];
  return stack(
    ...prose(title, "margin:0.6em 0;font-weight:bold"),
    ...prose(
      note((source) => `$\\displaystyle {${source}}$`),
      "margin:0.6em 0",
      note(String),
    ),
    linesBlock(steps, "tested"),
  );
}

/** Text stays text, but for any TeX between dollar signs. */
function withFormulas(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .split(/(\$[^$]+\$)/)
    .map((piece, k) =>
      k % 2 === 1 ? piece.replaceAll("<", "\\lt ").replaceAll(">", "\\gt ") : escapeHtml(piece),
    )
    .join("");
}

/**
 * KaTeX breaks a long line after any sign. In braces, the first sign and a condition's bar are none, and an empty
 * sign lets it break between probabilities. JupyterLab's MathJax has no \nobreak or \allowbreak.
 */
function withBreaks(formula: string): string {
  return formula
    .replace(/^\{\} (\S+)/, tex`\;{$1}\;\mathopen{}`)
    .replace(/\\mid\b/g, tex`\;{|}\;`)
    .replaceAll(tex`\, P(`, tex`\mathbin{\mkern-5mu} P(`);
}

/** A formula this short shares a row with the line that follows it. */
const SHORT = 24;
const TESTED = "✓ Each line was tested.";

/** A table lines the signs up in any viewer. Ours restyle it, and on a narrow screen put a reason under its line. */
export function linesBlock(steps: readonly Step[], ending?: "tested" | "wrong"): Block {
  const [first, second] = steps.map(({ line }) => line!);
  const isShared =
    second && !first.right && !second.left && !steps[0].reason && plainText(first.left).length <= SHORT;
  const rows = isShared ? [{ ...steps[1], line: { ...second, left: first.left } }, ...steps.slice(2)] : steps;
  const formula = (source = ""): string => source && `$\\displaystyle ${withBreaks(source)}$`;
  const cell = (name: string, html: string, side = "left", span = ""): string =>
    `<td class="${name}"${span} style="text-align:${side}">${html}</td>`;
  const html = rows.map(({ line: { left, right } = first, value, reason }, k) => {
    const isWrong = ending === "wrong" && k === rows.length - 1;
    const sides = right
      ? cell("before", formula(left), "right") + cell("after", formula(`{} ${right}`))
      : cell("whole", formula(left), "left", ' colspan="2"');
    return `<tr${isWrong ? ' class="wrong"' : ""}>${sides}${value ? cell("value", formula(value)) : ""}${cell("reason", (isWrong ? "✗ " : "") + withFormulas(reason))}</tr>`;
  });
  const mark = ending === "tested" ? [TESTED] : [];
  html.push(...mark.map((words) => `<tr>${cell("tested", words, "left", ' colspan="4"')}</tr>`));
  const text = steps.map(({ line, value, reason }) => [
    line!.text,
    ...(value ? [plainText(value)] : []),
    plainText(reason),
  ]);
  return {
    html: `<table class="trellium-derivation">\n${html.join("\n")}\n</table>`,
    text: [inColumns(text), ...mark].join("\n"),
  };
}
