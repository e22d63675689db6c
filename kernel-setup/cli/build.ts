import { join } from "node:path";
import { plural } from "../../src/checks/errors";
import { buildSite } from "../../src/course/site/build-site";

export function build(folder: string, options: Parameters<typeof buildSite>[1]): void {
  const { pages, warnings, data } = buildSite(folder, options);
  for (const warning of warnings) console.error(`Warning: ${warning}`);
  if (data.length > 0)
    console.log(`Data that cells read, and that anyone can now download: ${data.join(", ")}`);
  console.log(`Published ${plural(pages, "notebook")}. Open ${join(options.out, "index.html")}`);
}
