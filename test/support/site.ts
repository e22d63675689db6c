import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSite } from "../../dist/src/course/site/build-site.js";
import { folderWith, notebookOf } from "./machine";

/** A code cell that has run, and gave nothing. */
export const ran = (source, tags = [], more = {}) => ({
  ...{ cell_type: "code", source, metadata: { tags }, execution_count: 1, outputs: [] },
  ...more,
});

/** Publishes one lesson, a.ipynb, beside some `files`. A string is a code cell. */
export function siteOf(cells, files = {}, options = {}) {
  const notebook = notebookOf(...cells.map((cell) => (typeof cell === "string" ? ran(cell) : cell)));
  const [folder, out] = [folderWith({ "a.ipynb": notebook, ...files }), options.out ?? folderWith()];
  const { warnings, data } = buildSite(folder, { ...options, out });
  return { out, warnings, data, url: (name = "a.html") => pathToFileURL(join(out, name)).href };
}

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** Serves a site under a sub-path, and notes what is asked for. */
export async function served(context, site) {
  const [sent, missing] = [[], []];
  const server = createServer(({ url }, response) => {
    const path = join(site, decodeURIComponent(/^\/a\/course\/([^?]*)/.exec(url)?.[1] ?? "none"));
    readFile(path).then(
      (bytes) =>
        sent.push(bytes) && response.setHeader("content-type", TYPES[extname(path)] ?? "").end(bytes),
      () => missing.push(url) && response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  context.onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return { root: `http://127.0.0.1:${server.address().port}/a/course/`, sent, missing };
}
