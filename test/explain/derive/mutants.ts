/** Every way to put one of these in place of what a pattern finds. */
function swaps(line, pattern, others) {
  return [...line.matchAll(pattern)].flatMap((match) =>
    others(match[0]).map(
      (other) => line.slice(0, match.index) + other + line.slice(match.index + match[0].length),
    ),
  );
}

/** The line with one slip: a sign, an index, a factor, a dropped condition, or an inequality turned round. */
export function mutantsOf(line, { letters = {} }) {
  const indices = Object.keys(letters).filter((name) => letters[name] === "index");
  return [
    ...swaps(line, /[+-]/g, (sign) => [sign === "+" ? "-" : "+"]),
    ...swaps(line, /(?<=\[|, )[a-z](?=\]|, [a-z]\])/g, (index) => indices.filter((other) => other !== index)),
    ...swaps(line, /(?<![\w.])(exp|log|sum|P)(?=\()/g, (name) => [`(2) * ${name}`]),
    ...swaps(line, /\b[12]\b/g, (digit) => [String(Number(digit) + 1)]),
    ...swaps(line, / \| [^)]*|, \w+(?=\))(?<=\|[^()]*)/g, () => [""]),
    ...swaps(line, /[<>]=/g, (sign) => [sign === "<=" ? ">=" : "<=", "="]),
  ];
}
