// One line of a CoNLL column file. The format has no standard, so the file's other lines settle what is in doubt.

/** "# id = 1", "# newdoc id = a" or "# id=1". */
const KEY_AND_VALUE = /^#+ *\p{L}[\p{L}\d_.: -]*(?<= )=( |$)|^#+ +[a-z][\w.]*=/u;
const IN_CAPITALS = /^[A-Z][^a-z\s]*$/;

export interface LineReader {
  /** The line's fields, of which there may be too few or too many. */
  splitFields(line: string): string[];
  /** For a line above a sentence. */
  isComment(line: string): boolean;
}

/** A space can be a token, but at the end of a line it is more often a tag that was left out. */
export function mayBeSpace(columns: readonly string[], k: number): boolean {
  return columns.length > 1 && (k < columns.length - 1 || columns[k] === "form");
}

/** Inside a sentence, this shows that a blank line is missing. */
export function isKeyAndValue(line: string): boolean {
  return line.startsWith("#") && !line.includes("\t") && KEY_AND_VALUE.test(line) && line.includes(" = ");
}

export function lineReader(text: string, columns: readonly string[]): LineReader {
  const count = columns.length;
  const sample = text
    .slice(0, 20_000)
    .split(/[\r\n]+/)
    .filter((line) => /^[^#]/.test(line) && /[^ \t]/.test(line));
  const isTabbed = count > 1 && sample.filter((line) => byTabs(line, columns)).length > sample.length / 2;
  let tags: Set<string> | undefined;
  const isSeen = (tag: string): boolean => (tags ??= lastFields(text, isTabbed)).has(tag);
  const seen: Set<string>[] = [];
  const seenAt = (k: number): Set<string> => (seen[k] ??= fieldsAt(text, k));
  const isTag = (field: string): boolean => IN_CAPITALS.test(field) || isSeen(field);

  function splitFields(line: string): string[] {
    const tabbed = line.includes("\t") ? byTabs(line, columns) : undefined;
    if (tabbed) return tabbed;
    const words = trimmed(line).split(/[ \t]+/);
    if (!isTabbed) return words;
    // Among lines with tabs, "New York" is one field, even where its two words would make up the number.
    const fields = trimmed(line).split(/\t+/);
    return fields.length === 1 && isTag(words[words.length - 1]) ? words : fields;
  }

  /** Whether these could follow "#" as a token. "sentence 1" and "source BBC" could not, unless the file has such tags. */
  function areTags(fields: readonly string[]): boolean {
    const last = fields[fields.length - 1];
    if (IN_CAPITALS.test(last) && isSeen(last)) return true;
    const isNewWord = (field: string, k: number): boolean =>
      /[\p{Ll}\p{Lo}]/u.test(field) && !seenAt(k + 1).has(field);
    return (isTag(last) || !/[\p{L}\d]/u.test(last)) && !fields.slice(0, -1).some(isNewWord);
  }

  function isComment(line: string): boolean {
    if (!line.startsWith("#")) return false;
    if (KEY_AND_VALUE.test(line)) return true;
    const fields = splitFields(line);
    const [first, last] = [fields[0], fields[fields.length - 1]];
    // KLUE has "## id", a tab, and the sentence.
    if (trimmed(line).includes("\t"))
      return /^#+ +[^ \t]/.test(line) && !(line.startsWith("##") ? isSeen(last) : isTag(last));
    // Among lines with tabs, a token has them too.
    if (isTabbed && count > 2 && !isSeen(last)) return first !== line || /^#+$| /.test(first);
    if (fields.length === count) return /^#+$/.test(first) && count > 1 && !areTags(fields.slice(1));
    if (fields.length === 1) return /^#+$| /.test(first);
    return !(fields.length < count && isSeen(last) && isTag(fields[1]));
  }

  return { splitFields, isComment };
}

function trimmed(line: string): string {
  return line.replace(/^[ \t]+/, "").replace(/(?<![ \t])[ \t]+$/, "");
}

/** The fields between tabs, if they are as many as the columns. They may hold spaces, as in "New York". */
function byTabs(line: string, columns: readonly string[]): string[] | undefined {
  const typed = line.split("\t");
  const fields = typed.map((field) => (field.includes(" ") ? trimmed(field) : field));
  const filled = fields.filter((field) => field !== "");
  if (filled.length === columns.length) return columns.length > 1 ? filled : undefined;
  // Failing that, each tab counts. A field may then be a space or, between two others, empty.
  if (typed.findLastIndex((field) => field !== "") + 1 !== columns.length || typed[0] === "")
    return undefined;
  const kept = columns.map((_, k) => fields[k] || typed[k]);
  return columns.every((_, k) => fields[k] !== "" || mayBeSpace(columns, k)) ? kept : undefined;
}

/** What ends the lines that are surely tokens. */
function lastFields(text: string, isTabbed: boolean): Set<string> {
  const fields = new Set<string>();
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const content = line.trimEnd();
    const start = content.lastIndexOf(isTabbed || content.includes("\t") ? "\t" : " ") + 1;
    if (start > 0 && !line.startsWith("#")) fields.add(trimmed(content.slice(start)));
  }
  return fields;
}

/** Field `k` of the lines that are surely tokens. */
function fieldsAt(text: string, k: number): Set<string> {
  const fields = new Set<string>();
  for (const [line] of text.matchAll(/^[^#\r\n].*/gm)) fields.add(trimmed(line).split(/[ \t]+/)[k]);
  return fields;
}
