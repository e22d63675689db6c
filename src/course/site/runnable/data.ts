import { posix } from "node:path";
import { isRemoved, joinText, type Notebook } from "../../../formats/notebook/cells";
import { mentions } from "../../sources/mentions";
import type { LiveCode } from "./live-code";

/** A pattern such as `data/${name}.csv` may also fit a file that only a removed cell names, in any notebook. */
export function withoutSecretData(
  live: LiveCode,
  course: readonly Notebook[],
  warn: (warning: string) => void,
): LiveCode {
  const secret = course.flatMap(({ cells }) => cells.filter(isRemoved)).map(({ source }) => joinText(source));
  const shown = (live.cells ?? []).map(({ source }) => source).join("\n");
  const isNamed = (path: string): boolean =>
    mentions(shown, path) || shown.replaceAll("'", '"').includes(`"${posix.parse(path).name}"`);
  const withheld = (live.data ?? []).filter(
    (path) => !isNamed(path) && secret.some((text) => mentions(text, path)),
  );
  for (const path of withheld)
    warn(
      `${path} is not published, since only a removed cell names it. If readers need it, name it in one of theirs.`,
    );
  return { ...live, data: live.data?.filter((path) => !withheld.includes(path)) };
}
