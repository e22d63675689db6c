// Which of a course's files its readers and students may have.
import { joinText, type Cell } from "../../formats/notebook/cells";
import { filesAndModulesOf } from "./files-read";
import type { Home } from "./home";
import { linkedFiles } from "./linked-files";
import { mentions } from "./mentions";
import { namesAnswers } from "./names";

/** What the cells that students see have to do with the files around them. */
export interface Uses {
  readonly needed: readonly string[];
  /** They get these too, unless one is a secret of any notebook. */
  readonly offered: readonly string[];
}

/** What the cells that they don't see have to do with them. */
export interface Secrets {
  names(path: string): boolean;
  /** These may be secrets, as a pattern fits them. */
  readonly fitting: readonly string[];
}

export function secretsOf(home: Home, cells: readonly Cell[]): Secrets {
  const text = cells.map(({ source }) => joinText(source)).join("\n");
  const code = cells.flatMap(({ cell_type, source }) => (cell_type === "code" ? joinText(source) : []));
  const { named, likely, fitting } = filesAndModulesOf(home, code);
  const paths = new Set([...named, ...likely, ...linkedFiles(home, cells)]);
  return { names: (path) => paths.has(path) || mentions(text, path), fitting };
}

export function filesToGive(
  uses: readonly Uses[],
  secrets: readonly Secrets[],
): { given: string[]; withheld: string[] } {
  const isSecret = (path: string): boolean =>
    namesAnswers(path) || secrets.some(({ names, fitting }) => names(path) || fitting.includes(path));
  const needed = new Set(uses.flatMap((each) => each.needed));
  const offered = [...new Set(uses.flatMap((each) => each.offered))].filter((path) => !needed.has(path));
  const withheld = offered.filter(isSecret);
  return { given: [...needed, ...offered.filter((path) => !withheld.includes(path))], withheld };
}
