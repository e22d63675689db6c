// A node's name in plotly's markup, with the room that it takes.
import { entry } from "../../../checks/names";
import { max, sum } from "../../../numerics/arrays";
import type { Point } from "../../base/diagram";
import { literal } from "../../base/figure";

export const FONT_SIZE = 15;
const LINE_HEIGHT = 1.3 * FONT_SIZE;

export interface Label {
  readonly markup: string;
  /** Roughly its width and height in pixels. Only the browser knows the font. */
  readonly size: Point;
}

/** A name as typed, in short lines. Only a word of over 16 letters is broken. */
export function plainLabel(name: string): Label {
  const lines = (name.match(/\S.{0,11}(?=\s|$)|\S{1,16}/gu) ?? [""]).map((line) => line.trim());
  return {
    markup: lines.map(literal).join("<br>"),
    size: [max(lines.map(widthOf)), lines.length * LINE_HEIGHT],
  };
}

/** Subscripts, superscripts, Greek letters, accents and bold. Any other TeX shows as typed. */
export function texLabel(tex: string): Label {
  const tokens = tex.match(/\\[a-zA-Z]+ *|\\?./gsu) ?? [];
  const { markup, width } = readGroup(tokens);
  return { markup, size: [width, LINE_HEIGHT * (/[_^]/.test(tex) ? 1.2 : 1)] };
}

function widthOf(text: string): number {
  const ems = Array.from(text, (letter) => {
    if (/[mwMW\u2e80-\u{10ffff}]/u.test(letter)) return 0.95;
    return /[fijlrt\s.,:']/.test(letter) ? 0.38 : /\p{Lu}/u.test(letter) ? 0.72 : 0.62;
  });
  return FONT_SIZE * sum(ems);
}

// prettier-ignore
const SYMBOLS: Record<string, string> = {
  alpha: "α", beta: "β", gamma: "γ", delta: "δ", epsilon: "ϵ", zeta: "ζ", eta: "η", theta: "θ",
  iota: "ι", kappa: "κ", lambda: "λ", mu: "μ", nu: "ν", xi: "ξ", pi: "π", rho: "ρ",
  sigma: "σ", tau: "τ", upsilon: "υ", phi: "ϕ", chi: "χ", psi: "ψ", omega: "ω",
  varepsilon: "ε", vartheta: "ϑ", varpi: "ϖ", varrho: "ϱ", varsigma: "ς", varphi: "φ",
  Gamma: "Γ", Delta: "Δ", Theta: "Θ", Lambda: "Λ", Xi: "Ξ", Pi: "Π",
  Sigma: "Σ", Upsilon: "Υ", Phi: "Φ", Psi: "Ψ", Omega: "Ω",
  ell: "ℓ", prime: "′", dots: "…", ldots: "…", cdots: "⋯", _: "_", "{": "{", "}": "}", ",": " ",
};

/** What each command makes of its argument. */
const COMMANDS: Record<string, (markup: string) => string> = {
  _: (markup) => `<sub>${markup.replaceAll("-", "−")}</sub>`,
  "^": (markup) => `<sup>${markup.replaceAll("-", "−")}</sup>`,
  "\\mathbf": (markup) => `<b>${markup}</b>`,
  "\\boldsymbol": (markup) => `<b>${markup}</b>`,
  "\\mathrm": (markup) => markup,
  "\\text": (markup) => markup,
  "\\hat": (markup) => `${markup}\u0302`,
  "\\tilde": (markup) => `${markup}\u0303`,
  "\\bar": (markup) => `${markup}\u0304`,
};

interface Piece {
  markup: string;
  width: number;
}

/** Takes tokens up to `end`, or else all of them. */
function readGroup(tokens: string[], end?: string): Piece {
  const pieces: Piece[] = [];
  while (tokens.length > 0 && tokens[0] !== end) pieces.push(readPiece(tokens));
  tokens.shift();
  return joined(pieces);
}

function readPiece(tokens: string[]): Piece {
  const token = tokens.shift() as string;
  if (token === "{") return readGroup(tokens, "}");
  const command = entry(COMMANDS, token.trim());
  if (command && tokens.length > 0) {
    const { markup, width } = readPiece(tokens);
    return { markup: command(markup), width: token === "_" || token === "^" ? 0.7 * width : width };
  }
  if (!token.startsWith("\\")) return asTyped(token);
  const symbol = entry(SYMBOLS, token.trim().slice(1));
  if (symbol || tokens[0] !== "{") return asTyped(symbol ?? token);
  return joined([asTyped(`${token}{`), readPiece(tokens), asTyped("}")]);
}

function asTyped(text: string): Piece {
  // With a brace from the next piece, a percent sign would open one of plotly's fields.
  return { markup: literal(text).replace("%", "&#37;"), width: widthOf(text) };
}

function joined(pieces: readonly Piece[]): Piece {
  return {
    markup: pieces.map(({ markup }) => markup).join(""),
    width: sum(pieces.map(({ width }) => width)),
  };
}
