// The data that goes with a site's live pages.
import { statSync } from "node:fs";
import { join } from "node:path";
import { filesReadBy } from "../../sources/files-read";
import { filesToGive, type Secrets, type Uses } from "../../sources/files-to-give";
import { faultOf, type Home } from "../../sources/home";

const MOST_MEGABYTES = 50;

/** A build runs nothing that could tell which files a pattern means, so it goes by what is likely. */
export function dataUses(
  home: Home,
  cells: readonly string[],
  warn: (cell: number, warning: string) => void,
): Uses {
  const { named, bare, likely, fitting, refused } = filesReadBy(home, cells, whyUnpublishable);
  for (const { cell, name, fault } of refused)
    warn(cell, `${name} ${fault}, so it is not published, and the cell will fail in the page`);
  return { needed: [...named, ...likely], offered: [...bare, ...fitting] };
}

function whyUnpublishable(home: Home, path: string): string | undefined {
  const isLarge = statSync(join(home.root, path)).size > MOST_MEGABYTES * 1e6;
  return faultOf(home, path) ?? (isLarge ? `has more than ${MOST_MEGABYTES} MB` : undefined);
}

/** A secret cell often has the same pattern as a published one, so here only what it names is a secret. */
export function publishedData(
  uses: readonly Uses[],
  secrets: readonly Secrets[],
  warn: (warning: string) => void,
): string[] {
  const { given, withheld } = filesToGive(
    uses,
    secrets.map(({ names }) => ({ names, fitting: [] })),
  );
  for (const path of withheld)
    warn(
      `${path} is not published, since it is named as answers are, or only by what is left out. If readers need it, name it in one of their cells.`,
    );
  return given;
}
