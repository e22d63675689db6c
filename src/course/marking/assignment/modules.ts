// The lecturer's own files of code, which an assignment imports.
import { dirname, join, posix, resolve } from "node:path";
import { transform } from "sucrase";
import type { CompiledCell } from "../../../cells/evaluator/messages";
import { readText } from "../../../formats/text";
import { modulesImportedBy } from "../../sources/files-read";
import { homeAt, pathFrom, type Home } from "../../sources/home";
import { answerCode, type Assignment } from "./assignment";

const allCode = ({ slots }: Assignment): string[] =>
  slots.flatMap((slot) => (slot.role === "answer" ? answerCode(slot) : slot.code));

/** Its `root` is the notebook's folder, or as far above it as its paths reach. */
export function homeOf(assignment: Assignment): Home {
  const climbs = allCode(assignment).flatMap((code) => code.match(/(?<=["'`])(\.\.\/)+/g) ?? []);
  const root = resolve(dirname(assignment.file), climbs.sort().at(-1) ?? ".");
  return homeAt(root, pathFrom(root, assignment.file));
}

/** Those in TypeScript, as the evaluator takes them, by their paths. */
export function compiledModules(assignment: Assignment): Map<string, CompiledCell["files"][number]> {
  const home = homeOf(assignment);
  const paths = modulesImportedBy(home, allCode(assignment)).filter((path) => path.endsWith(".ts"));
  return new Map(
    paths.map((path) => [
      path,
      {
        path: posix.relative(`/${home.folder}`, `/${path}`).replace(/\.ts$/, ".js"),
        data: transform(readText(join(home.root, path)), { transforms: ["typescript", "imports"] }).code,
      },
    ]),
  );
}
