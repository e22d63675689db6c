// An algorithm on the trellis as a list of moments: what is filled, what is lit, and the line of the working.
import { fail, quote } from "../../checks/errors";
import type { Arithmetic } from "../../explain/arithmetic";
import { withTrellis, type HmmTrellis } from "../../explain/hmm-trellis";
import { backwardPass, forwardPass, viterbiPass, type Pass, type Working } from "../../explain/passes";
import { plainText } from "../../explain/plain-text";
import type { HmmSymbols } from "../../explain/symbols";
import { halfUp } from "../../explain/tex";
import type { Hmm } from "../../models/hmm/hmm";
import { range } from "../../numerics/arrays";
import { literal } from "../base/figure";

export type Algorithm = "forward" | "viterbi" | "backward";

/** A position and a state. */
export type Place = readonly [t: number, j: number];

export interface Node {
  readonly place: Place;
  readonly text: string;
  /** Viterbi's pointer: a state at the position before. */
  readonly from?: number;
}

export interface Arrow {
  readonly from: Place;
  readonly to: Place;
  readonly product?: string;
  /** Viterbi drops it for a larger one. */
  readonly isBeaten?: boolean;
}

export interface Moment {
  readonly filled: readonly Node[];
  readonly lit: readonly Place[];
  readonly arrows: readonly Arrow[];
  /** In plotly's own text. */
  readonly lines: readonly string[];
}

/** For each algorithm, its table's symbol, and what it does at its first position and at the others. */
const WORDING = {
  forward: { table: "alpha", first: "Start, and emit.", later: "Add the ways in. Emit." },
  viterbi: { table: "delta", first: "Start, and emit.", later: "Keep the best way in. Emit." },
  backward: { table: "beta", first: "Nothing is left to see.", later: "Add the ways onward." },
} as const;

/** What every moment of one figure is made from. */
interface Run<W> {
  readonly algorithm: Algorithm;
  readonly pass: Pass<W>;
  readonly arithmetic: Arithmetic<W>;
  /** The states, and the letters, in plotly's own text. */
  readonly names: readonly string[];
  symbol(name: keyof HmmSymbols): string;
}

export function momentsOf<S extends string, X>(
  model: Hmm<S, X>,
  observations: ArrayLike<X | null>,
  algorithm: Algorithm,
  symbols: HmmSymbols,
): Moment[] {
  function passOf<W>(trellis: HmmTrellis<W>): Pass<W> {
    if (algorithm === "viterbi") return viterbiPass(trellis, model, observations);
    return algorithm === "forward" ? forwardPass(trellis) : backwardPass(trellis);
  }
  return withTrellis(model, observations, (trellis) => {
    const [pass, { arithmetic }] = [passOf(trellis), trellis];
    const symbol = (name: keyof HmmSymbols): string => inUnicode(name, symbols[name]);
    const run = { algorithm, pass, arithmetic, symbol, names: model.states.map(literal) };
    const places = pass.order.flatMap((t) => model.states.map((_, j): Place => [t, j]));
    const nodes = places.map((place) => {
      const { value, from } = pass.node(...place);
      return { place, from, text: brief(arithmetic.log(value)) };
    });
    return [
      ...places.map((place, k) => ({ filled: nodes.slice(0, k + 1), ...filling(run, place) })),
      ...(pass.path ? tracingBack(run, pass.path) : [addingUp(run)]).map((each) => ({
        filled: nodes,
        ...each,
      })),
    ];
  });
}

/** JupyterLab drops TeX from a figure. A command that has no character of its own would show as its name. */
function inUnicode(name: string, symbol: string): string {
  const text = plainText(symbol).replace(/[{}]/g, "");
  if (symbol.includes("\\") && /[a-z]{2}/i.test(text))
    fail(`tex.${name} is ${quote(symbol)}, which a figure can't typeset. Write it in Unicode, such as "φ".`);
  return literal(text);
}

type Action = Omit<Moment, "filled">;

function filling<W>(run: Run<W>, place: Place): Action {
  const { algorithm, pass, arithmetic, names } = run;
  const node = pass.node(...place);
  const feeding = place[0] + (algorithm === "backward" ? 1 : -1);
  const arrows = node.terms.flatMap((term, i): Arrow[] => {
    const log = arithmetic.log(term.reduce(arithmetic.total.times));
    const isBeaten = algorithm === "viterbi" && i !== node.from;
    return log === -Infinity ? [] : [{ from: [feeding, i], to: place, product: brief(log), isBeaten }];
  });
  const { first, later } = WORDING[algorithm];
  const note = node.from === undefined ? "" : `, from ${names[node.from]}`;
  const lines = [
    node.terms.length === 0 ? first : later,
    `<b>${nameOf(run, place)}</b>`,
    ...equation(run, node, note),
  ];
  return { lit: [place], arrows, lines };
}

function addingUp<W>(run: Run<W>): Action {
  const { order, ending } = run.pass;
  const reason = run.algorithm === "forward" ? "Add the last column." : "Add the ways to start.";
  return {
    lit: run.names.map((_, j) => [order[order.length - 1], j]),
    arrows: [],
    lines: [reason, `<b>P(${run.symbol("observation")})</b>`, ...equation(run, ending)],
  };
}

/** Viterbi takes the best last state, and then one pointer at each moment. */
function tracingBack<W>(run: Run<W>, path: readonly number[]): Action[] {
  const { names, symbol, pass } = run;
  const places = path.map((j, t): Place => [t, j]).reverse();
  const joint = [`<b>P(${symbol("state")}, ${symbol("observation")})</b>`, ...equation(run, pass.ending)];
  const states = places.map(([t, j]) => `${symbol("state")}<sub>${t + 1}</sub> = ${names[j]}`);
  return places.map((_, k) => ({
    lit: places.slice(0, k + 1),
    arrows: range(k).map((n) => ({ from: places[n], to: places[n + 1] })),
    lines:
      k === 0
        ? ["Take the best last state.", ...joint, `<b>${states[0]}</b>`]
        : ["Follow the pointer back.", ...states.slice(0, k), `<b>${states[k]}</b>`],
  }));
}

function nameOf<W>({ algorithm, symbol, names }: Run<W>, [t, j]: Place): string {
  return `${symbol(WORDING[algorithm].table)}<sub>${t + 1}</sub>(${names[j]})`;
}

/** The right-hand side, with a line for each term. */
function equation<W>(
  { algorithm, arithmetic }: Run<W>,
  { terms, factors, value }: Working<W>,
  note = "",
): string[] {
  const product = (weights: readonly W[]): string =>
    weights.map((each) => brief(arithmetic.log(each))).join(" · ");
  const sign = isRounded(arithmetic.log(value)) ? "≈" : "=";
  const result = `${sign} <b>${product([value])}</b>${note}`;
  if (terms.length === 0) return factors.length > 0 ? [`= ${product(factors)}`, result] : [result];
  const emitting = factors.length > 0 ? ` · ${product(factors)}` : "";
  const products = terms.map(product);
  const sum = products.join(`<br>${INDENT}+ `);
  if (algorithm === "viterbi")
    return [`= max(${products.join(`,<br>${INDENT.repeat(3)}`)})${emitting}`, result];
  return [emitting ? `= (${sum})${emitting}` : `= ${sum}`, result];
}

const INDENT = "\u2003";
const DIGITS = 3;

/** exp(log) in the few characters that a node has room for, also far beyond the range of a float. */
function brief(log: number): string {
  if (log === -Infinity) return "0";
  if (Math.abs(log) > 1e9) return `exp(${log.toExponential(0)})`;
  const shift = Math.abs(log) < 700 ? 0 : Math.round(log / Math.LN10);
  const x = halfUp(tidy(log - shift * Math.LN10));
  // A trailing zero stays if it was rounded.
  const kept = isRounded(log) ? DIGITS : undefined;
  if (shift === 0 && x >= 0.001 && x < 999) return kept ? x.toPrecision(kept) : String(tidy(log));
  const [digits, exponent] = (kept ? x.toExponential(kept - 1) : tidy(log).toExponential()).split("e");
  return `${digits}e${Number(exponent) + shift}`;
}

function isRounded(log: number): boolean {
  return log > -Infinity && (Math.abs(log) >= 700 || Number(tidy(log).toPrecision(DIGITS)) !== tidy(log));
}

/** exp(log), without the last digits that the logarithm cost. */
function tidy(log: number): number {
  return Number(Math.exp(log).toPrecision(12));
}
