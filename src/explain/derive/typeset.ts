// A formula in TeX, as a careful author would type it: with no bracket that isn't needed.
import { label, tex } from "../tex";
import { allIn, COMPARISONS, type Event, type Formula } from "./formula";
import { RANKS, type Context } from "./setting";

export const SIGNS: Readonly<Record<string, string>> = {
  "=": "=",
  "==": "=",
  "!=": tex`\ne`,
  "<": tex`\lt`,
  ">": tex`\gt`,
  "<=": tex`\le`,
  ">=": tex`\ge`,
};

const GREEK =
  /^(alpha|beta|[gG]amma|[dD]elta|epsilon|zeta|eta|[tT]heta|iota|kappa|[lL]ambda|mu|nu|[xX]i|[pP]i|rho|[sS]igma|tau|[pP]hi|chi|[pP]si|[oO]mega)$/;

/** How tightly a piece holds together. */
const [SUM, NEGATIVE, PRODUCT, FRACTION, POWER, ATOM] = [1, 2, 3, 4, 5, 6];

interface Piece {
  readonly tex: string;
  readonly hold: number;
  /** If it would swallow a factor that followed it, as Σ and log do: how to write it so that it doesn't. */
  readonly closed?: string;
}

const atom = (text: string): Piece => ({ tex: text, hold: ATOM });

function bracketed(text: string): string {
  if (/\\frac|\\sqrt/.test(text)) return tex`\left(${text}\right)`;
  if (/\\(sum|prod|max_|min_)/.test(text)) return tex`\Bigl(${text}\Bigr)`;
  return text.includes("(") ? tex`\bigl(${text}\bigr)` : `(${text})`;
}

/** A function's brackets. TeX would leave a space before tall ones. */
const hugging = (text: string): string => bracketed(text).replace(/^\\left/, tex`\!\left`);

const atLeast = (hold: number, piece: Piece): Piece =>
  piece.hold >= hold ? piece : atom(bracketed(piece.tex));
const shut = (piece: Piece): Piece => (piece.closed ? { tex: piece.closed, hold: piece.hold } : piece);

/** An operator such as Σ, which acts on the whole product after it. */
function prefixed(operator: string, body: Piece): Piece {
  const text = `${operator} ${atLeast(PRODUCT, body).tex}`;
  return { tex: text, hold: PRODUCT, closed: bracketed(text) };
}

export function typeset(formula: Formula, context: Context): string {
  return new Typesetter(context).piece(formula, false).tex;
}

class Typesetter {
  constructor(private readonly context: Context) {}

  /** In an exponent or inside a fraction, where it `isSmall`, a fraction takes a slash. */
  piece(formula: Formula, isSmall: boolean): Piece {
    switch (formula.type) {
      case "number":
        return numberPiece(formula.value);
      case "name":
        return this.symbol(formula.name);
      case "entry":
        return this.entry(formula.name, formula.args);
      case "operator":
        return this.operator(formula.name, formula.args, isSmall);
      case "call":
        return this.call(formula.name, formula.args, isSmall);
      case "over":
        return prefixed(
          `${bigOperator(formula.name)}_{${this.symbol(formula.index).tex}}`,
          this.piece(formula.body, isSmall),
        );
      case "derivative":
        return this.derivative(formula, isSmall);
      case "probability": {
        const sides = [formula.events, formula.given].filter(({ length }) => length > 0);
        return atom(
          `P(${sides.map((events) => events.map((event) => this.event(event)).join(", ")).join(tex` \mid `)})`,
        );
      }
    }
  }

  private event({ name, value }: Event): string {
    return this.symbol(name).tex + (value ? ` = ${this.piece(value, true).tex}` : "");
  }

  /** x1 and x_old get a subscript. */
  private symbol(name: string, isFunction = false): Piece {
    const own = this.context.tex.get(name);
    if (own !== undefined)
      return {
        tex: own,
        hold: /[-+]/.test(own.replace(/\{.*\}|\(.*\)/g, "")) ? SUM : /[\^']/.test(own) ? POWER : ATOM,
      };
    const word = (text: string): string =>
      GREEK.test(text)
        ? `\\${text}`
        : /^(.|\d+)$/u.test(text) && text !== "_"
          ? text
          : isFunction && /^[a-z]+$/i.test(text)
            ? tex`\operatorname{${text}}`
            : label(text);
    const [, stem, below] = /^([^_\d]+)(?:_|(?=\d))(\w+)$/u.exec(name) ?? [];
    return atom(stem ? `${word(stem)}_{${word(below)}}` : word(name));
  }

  /** A name that has a subscript already takes its index in brackets, as αₜ(j) does. */
  private entry(name: string, args: readonly Formula[]): Piece {
    const [symbol, indices] = [this.symbol(name), args.map((arg) => this.piece(arg, true).tex)];
    if (symbol.tex.includes("_")) return atom(`${symbol.tex}(${indices.join(", ")})`);
    return {
      ...symbol,
      tex: `${symbol.tex}_{${indices.join(indices.every((index) => /^[a-z\d]$/i.test(index)) ? "" : ",")}}`,
    };
  }

  private operator(name: string, [left, right]: readonly Formula[], isSmall: boolean): Piece {
    if (name === "/") return this.fraction(left, right, isSmall);
    const a = this.piece(left, isSmall);
    if (!right) return negative(a);
    const b = this.piece(right, isSmall || name === "^");
    if (COMPARISONS.includes(name)) return atom(`[${a.tex} ${SIGNS[name]} ${b.tex}]`);
    if (name === "^") return { tex: `${atLeast(ATOM, a).tex}^{${b.tex}}`, hold: POWER };
    if (name === "*") return product(a, b, right.type === "operator" && right.name === "*");
    // max a + b could be read both ways.
    const first = /\\(max|min)_/.test(a.tex) && a.hold !== SUM ? shut(a) : a;
    return { tex: `${first.tex} ${name} ${atLeast(PRODUCT, b).tex}`, hold: SUM };
  }

  private fraction(top: Formula, bottom: Formula, isSmall: boolean): Piece {
    if (top.type === "operator" && top.args.length === 1 && !isSmall)
      return negative(this.fraction(top.args[0], bottom, false));
    const [a, b] = [this.piece(top, true), this.piece(bottom, true)];
    if (!isSmall || (a.tex + b.tex).length > 44)
      return { tex: tex`\frac{${a.tex}}{${b.tex}}`, hold: FRACTION };
    const text = `${shut(atLeast(NEGATIVE, a)).tex} / ${atLeast(POWER, b).tex}`;
    return { tex: text, hold: a.hold === NEGATIVE ? NEGATIVE : PRODUCT, closed: bracketed(text) };
  }

  private call(name: string, args: readonly Formula[], isSmall: boolean): Piece {
    // σ(d / T) needs no tall brackets.
    const isPlain = (arg: Formula): boolean => this.context.definitions.has(name) && allIn(arg).length <= 4;
    const all = args.map((arg) => this.piece(arg, isSmall || isPlain(arg)));
    const [[first], inside] = [all, hugging(all.map((piece) => piece.tex).join(", "))];
    if (this.context.definitions.get(name)?.type === "call")
      return atom(this.symbol(name, true).tex + inside);
    if ((name === "sum" || name === "prod") && args[0].type === "name" && !this.context.names.has("j"))
      return prefixed(`\\${name}_{j}`, this.entry(args[0].name, [{ type: "name", name: "j" }]));
    if (name === "exp") return this.exponential(args[0], first);
    if (name === "sqrt") return { tex: tex`\sqrt{${first.tex}}`, hold: POWER };
    if (name === "abs")
      return atom(
        /\\(frac|sum)/.test(first.tex)
          ? tex`\left\lvert ${first.tex} \right\rvert`
          : tex`\lvert ${first.tex} \rvert`,
      );
    if (name === "factorial") return { tex: `${atLeast(ATOM, first).tex}!`, hold: POWER };
    if (name === "log" || name === "ln" || name === "log2" || name === "log10") {
      const base = all[1]?.tex ?? /\d+/.exec(name)?.[0];
      return logarithm(
        base ? tex`\log_{${base}}` : `\\${name}`,
        first,
        args[0].type !== "operator" && /^\\(sum|prod|max_|min_)/.test(first.tex),
      );
    }
    return atom(
      (/^(max|min|sin|cos|sinh|cosh|tanh)$/.test(name) ? `\\${name}` : tex`\operatorname{${name}}`) + inside,
    );
  }

  /** A long or tall exponent is easier to read on the line. */
  private exponential(exponent: Formula, onTheLine: Piece): Piece {
    const parts = allIn(exponent);
    const isShort =
      parts.length <= 9 &&
      !parts.some(
        (part) =>
          part.type === "over" ||
          part.type === "derivative" ||
          ("name" in part && (part.name === "exp" || part.name === "log")),
      );
    if (!isShort || this.context.names.has("e")) return atom(tex`\exp${hugging(onTheLine.tex)}`);
    return { tex: `e^{${this.piece(exponent, true).tex}}`, hold: POWER };
  }

  private derivative(formula: Formula, isSmall: boolean): Piece {
    const variables: string[] = [];
    let body = formula;
    for (; body.type === "derivative"; body = body.body) variables.push(this.piece(body.by, true).tex);
    const { domains } = this.context;
    const d = domains.size === 1 && RANKS[[...domains.values()][0]] === 0 ? "d" : tex`\partial`;
    const top = variables.length > 1 ? `${d}^{${variables.length}}` : d;
    const isRepeated = variables.length > 1 && new Set(variables).size === 1;
    const bottom = isRepeated
      ? `${d} ${variables[0]}^{${variables.length}}`
      : variables.map((each) => `${d} ${each}`).join(tex` \, `);
    const piece = this.piece(body, isSmall);
    if (isSmall && (body.type === "name" || body.type === "entry")) {
      const text = `${top} ${atLeast(POWER, piece).tex} / ${bottom}`;
      return { tex: text, hold: PRODUCT, closed: bracketed(text) };
    }
    if (body.type === "name" || body.type === "entry")
      return { tex: tex`\frac{${top} ${atLeast(POWER, piece).tex}}{${bottom}}`, hold: FRACTION };
    // It is clearest where it acts on one factor.
    const isProduct = body.type === "operator" && piece.hold === PRODUCT;
    return prefixed(
      tex`\frac{${top}}{${bottom}}`,
      isProduct || piece.hold === FRACTION ? atLeast(POWER, piece) : piece,
    );
  }
}

function numberPiece(value: number): Piece {
  const [digits, exponent] = String(value).split("e");
  if (!exponent) return atom(digits);
  const power = `10^{${Number(exponent)}}`;
  return digits === "1"
    ? { tex: power, hold: POWER }
    : { tex: tex`${digits} \times ${power}`, hold: PRODUCT };
}

const bigOperator = (name: string): string => `\\${name}`.replace("arg", "arg\\");

function negative(piece: Piece): Piece {
  const { tex: text, closed } = atLeast(PRODUCT, piece);
  return { tex: `-${text}`, hold: NEGATIVE, closed: closed && `-${closed}` };
}

function product(left: Piece, right: Piece, isGrouped: boolean): Piece {
  const [a, b] = [shut(atLeast(NEGATIVE, left)), atLeast(isGrouped ? FRACTION : PRODUCT, right)];
  // 2 3 and 2 ½ would be read as one number, and two fractions as one.
  const needsDot =
    /^\d/.test(b.tex) || right.hold === NEGATIVE || (b.tex.startsWith("\\frac") && /\d$|\\frac/.test(a.tex));
  const joined = (text: string): string =>
    `${a.tex} ${needsDot ? tex`\cdot ` : /^-?[\d.]+$/.test(a.tex) || /^\\(log|ln|sum|prod|max|min|exp|left)/.test(text) ? "" : tex`\, `}${text}`;
  return { tex: joined(b.tex), hold: Math.min(a.hold, PRODUCT), closed: b.closed && joined(b.closed) };
}

function logarithm(name: string, argument: Piece, isOver: boolean): Piece {
  const closed = name + hugging(argument.tex);
  return argument.hold >= FRACTION || isOver
    ? { tex: `${name} ${argument.tex}`, hold: PRODUCT, closed }
    : { tex: closed, hold: POWER };
}
