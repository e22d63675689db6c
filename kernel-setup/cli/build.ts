import { join } from "node:path";
import { plural } from "../../src/checks/errors";
import { buildSite } from "../../src/publish/site";

export function build(folder: string, options: { out: string; slides?: boolean; title?: string }): void {
  const { pages, warnings } = buildSite(folder, options);
  for (const warning of warnings) console.error(`Warning: ${warning}`);
  console.log(`Published ${plural(pages, "notebook")}. Open ${join(options.out, "index.html")}`);
}
