// The head of every page: its security policy, styles and scripts.
import { escape } from "../../markup/html";
import { href } from "../place";

/** `data` goes on the script's tag. */
export interface Script {
  readonly name: string;
  readonly data?: object;
}

/**
 * The browser itself refuses any request that would leave the site, also a cell's. Cells run from Blobs.
 * WebAssembly and plotly.js's WebGL traces need eval.
 */
const policy = (scripts: string): string =>
  `default-src 'self' file: data: blob:; style-src 'self' file: 'unsafe-inline'; script-src 'self' file: 'unsafe-eval' ${scripts}; object-src 'none'; base-uri 'none'`;

/** A whole HTML file. `kind` names its own script and style sheet. */
export function htmlFile(
  path: string,
  title: string,
  kind: "page" | "slides",
  body: string,
  scripts: readonly Script[] = [],
): string {
  const asset = (name: string): string => href(path, `assets/${name}`);
  const isLive = scripts.some(({ name }) => name === "live.js");
  const styles = [
    ...(body.includes('class="katex') ? ["katex/katex.min.css"] : []),
    `${kind}.css`,
    ...(isLive ? ["live.css"] : []),
  ];
  const scriptTag = ({ name, data = {} }: Script): string => {
    const attributes = Object.entries(data).map(([key, value]) => (value ? ` data-${key}="${value}"` : ""));
    return `<script defer src="${asset(name)}"${attributes.join("")}></script>`;
  };
  // reveal.js writes the speaker's window with an inline script.
  const sources = [...(isLive ? ["blob:"] : []), ...(kind === "slides" ? ["'unsafe-inline'"] : [])];
  return `<!doctype html>
<html lang="${/\p{Script=Hangul}/u.test(title) ? "ko" : "en"}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy(sources.join(" "))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<link rel="icon" href="data:,">
${styles.map((name) => `<link rel="stylesheet" href="${asset(name)}">`).join("\n")}
${[...scripts, { name: `${kind}.js` }].map(scriptTag).join("\n")}
</head>
<body>
${body}
</body>
</html>
`;
}
