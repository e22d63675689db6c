// FASTA: a line that starts with ">" names a sequence, and the lines below it spell it.
import { checkChoice, checkOptions } from "../checks/arguments";
import { fail, plural, quote } from "../checks/errors";
import { sum } from "../numerics/arrays";
import { givenText, readMarkedText, THE_TEXT } from "./text";

/** One record. A list of them can be passed to `fitHmm` as it is. */
export interface FastaSequence {
  /** The first word of its header, or "" if it has none. */
  readonly id: string;
  /** The rest of the header. */
  readonly description?: string;
  /** Capital letters, with null for a gap or an ambiguity code. */
  readonly observations: (string | null)[];
}

export interface FastaOptions {
  /** N is an unknown base, but also an amino acid. By default the file's letters say which. */
  alphabet?: "nucleotides" | "protein";
}

export interface ReadFastaOptions extends FastaOptions {
  /** "utf-8" by default. */
  encoding?: string;
}

type Alphabet = NonNullable<FastaOptions["alphabet"]>;
type Entry = { header: string; line: number; rows: { letters: string; line: number }[] };

/** IUPAC's codes. Those in `missing` stand for one of several letters, or for a gap, a masked letter or a stop. */
const ALPHABETS = {
  nucleotides: { letters: "ACGTU", missing: "NRYSWKMBDHVX-.?" },
  protein: { letters: "ACDEFGHIKLMNPQRSTVWYUO", missing: "XBZJ-.?*" },
};
const MOST_LETTERS = 50_000_000;
const SAY_WHICH = 'pass alphabet: "nucleotides" or "protein"';

/** Reads DNA, RNA or proteins, with one observation for each letter. */
export function readFasta(path: string, options: ReadFastaOptions = {}): FastaSequence[] {
  checkOptions("readFasta", options, ["alphabet", "encoding"]);
  return sequencesIn(readMarkedText(path, options.encoding), path, options.alphabet);
}

/** As `readFasta`, from the text itself. */
export function parseFasta(text: string, options: FastaOptions = {}): FastaSequence[] {
  checkOptions("parseFasta", options, ["alphabet"]);
  return sequencesIn(givenText(text), THE_TEXT, options.alphabet);
}

function sequencesIn(text: string, path: string, given: Alphabet | undefined): FastaSequence[] {
  if (given !== undefined) checkChoice("alphabet", given, Object.keys(ALPHABETS));
  const entries = entriesIn(text, path);
  const spellings = entries.map(({ rows }) => rows.map(({ letters }) => letters).join(""));
  const total = sum(spellings.map(({ length }) => length));
  if (total === 0) fail(`${path} holds no sequence`);
  if (total > MOST_LETTERS)
    fail(`${path} has ${plural(total, "letter")}, and the limit is ${MOST_LETTERS.toLocaleString("en")}`);
  const alphabet = given ?? alphabetOf(entries, spellings, path);
  return entries.map((entry, n) => {
    checkLetters(entry, alphabet, path);
    const [, id, description] = /^(\S*)\s*(.*)$/s.exec(entry.header) as string[];
    return { id, ...(description && { description }), observations: observationsOf(spellings[n], alphabet) };
  });
}

/** Letters with no header above them are an entry at line 0. */
function entriesIn(text: string, path: string): Entry[] {
  const entries: Entry[] = [];
  for (const [k, whole] of text.split(/\r\n?|\n/).entries()) {
    // This takes off a byte order mark too, even where two files were joined.
    const [content, line] = [whole.trim(), k + 1];
    if (content === "" || /^[;#!]/.test(content)) continue;
    if (entries.length === 0 && content.startsWith("@"))
      fail(`${path}, line ${line} starts with "@", so this may be FASTQ. Convert it to FASTA first.`);
    if (/^>(P1|F1|D[LC]|R[LC]|N[13]|XX);/.test(content))
      fail(`${path}, line ${line} is a header of the PIR format. Convert the file to FASTA first.`);
    if (content.startsWith(">")) {
      if (entries[0]?.line === 0)
        fail(
          `${path}, line ${entries[0].rows[0].line} is above the first header. If it is a note, start it with ";".`,
        );
      entries.push({ header: content.slice(1).trim(), line, rows: [] });
    } else {
      if (entries.length === 0) entries.push({ header: "", line: 0, rows: [] });
      // Letters copied from GenBank come in groups, after their position.
      const letters = content.replace(/^\d+\s+(?=[a-z])|\s+/gi, "");
      entries[entries.length - 1].rows.push({ letters, line });
    }
  }
  return entries;
}

/** Nucleotides are nearly all A, C, G, T, U or N. Only a protein can have E, F, I, J, L, O, P, Q or Z. */
function alphabetOf(entries: readonly Entry[], spellings: readonly string[], path: string): Alphabet {
  const count = (pattern: RegExp): number => sum(spellings.map((each) => each.replace(pattern, "").length));
  const [bases, others] = [count(/[^ACGTUN]+/gi), count(/[^BDEFH-MO-SVWYZ]+/gi)];
  const hasAminoAcids = spellings.some((each) => /[EFIJLOPQZ]/i.test(each));
  if (bases >= (hasAminoAcids ? 9 : 2) * others) return "nucleotides";
  if (entries[0].line === 0)
    fail(`${path} has no header that starts with ">", so it may not be FASTA. If it is, ${SAY_WHICH}.`);
  if (!hasAminoAcids) fail(`the letters of ${path} could be nucleotides or amino acids; ${SAY_WHICH}`);
  const stray = spellings.findIndex(
    (each) => each.length >= 30 && !/[^ACGTUN-]/i.test(each) && /[CGTU]/i.test(each),
  );
  if (stray >= 0)
    fail(
      `${path}, line ${entries[stray].line}: this sequence seems to be nucleotides, and others proteins. Split the file, or ${SAY_WHICH}.`,
    );
  return "protein";
}

function checkLetters({ rows }: Entry, alphabet: Alphabet, path: string): void {
  const { letters, missing } = ALPHABETS[alphabet];
  const known = (letters + letters.toLowerCase() + missing + missing.toLowerCase()).replaceAll("-", "\\-");
  const unknown = new RegExp(`[^${known}]`, "u");
  for (const row of rows) {
    const bad = unknown.exec(row === rows.at(-1) ? withoutStop(row.letters) : row.letters)?.[0];
    if (bad === undefined) continue;
    const hint =
      bad === ">"
        ? " A header must start its own line."
        : /[a-z]/i.test(bad)
          ? ' If these are proteins, pass alphabet: "protein".'
          : "";
    fail(
      `${path}, line ${row.line}: ${quote(bad)} is no code for ${alphabet === "protein" ? "an amino acid" : "a nucleotide"}.${hint}`,
    );
  }
}

/** A final * only marks the end. */
function withoutStop(letters: string): string {
  return letters.endsWith("*") ? letters.slice(0, -1) : letters;
}

/** Small letters mark repeats, and are the same bases. */
function observationsOf(spelling: string, alphabet: Alphabet): (string | null)[] {
  const known = new Set(ALPHABETS[alphabet].letters);
  const observations: (string | null)[] = withoutStop(spelling).toUpperCase().split("");
  for (let t = 0; t < observations.length; t++)
    if (!known.has(observations[t] as string)) observations[t] = null;
  return observations;
}
