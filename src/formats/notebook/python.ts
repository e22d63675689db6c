// Text as Python writes it, where that differs from JavaScript.

/** `json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False)` */
export function pythonJson(value: unknown, margin = "\n"): string {
  if (typeof value === "number") return pythonNumber(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${margin} `;
  const items = Array.isArray(value)
    ? value.map((item) => pythonJson(item, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        // UTF-8 sorts by code point, as Python does. JavaScript's < goes by UTF-16.
        .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
        .map(([key, item]) => `${JSON.stringify(key)}: ${pythonJson(item, inner)}`);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return items.length === 0 ? open + close : open + inner + items.join(`,${inner}`) + margin + close;
}

/** Python uses an exponent below 1e-4, where JavaScript waits for 1e-6, and gives it at least two digits. */
function pythonNumber(value: number): string {
  const isSmall = value !== 0 && Math.abs(value) < 1e-4;
  return isSmall ? value.toExponential().replace(/e-(\d)$/, "e-0$1") : JSON.stringify(value);
}

/** `text.splitlines(keepends=True)` */
export function splitLines(text: string): string[] {
  // eslint-disable-next-line no-control-regex -- Python ends a line at each of these.
  return text.split(/(?<=[\n\v\f\x1c-\x1e\x85\u2028\u2029]|\r(?!\n))/).filter(Boolean);
}
