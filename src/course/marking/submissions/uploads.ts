// The files that a class handed in, in folders and in zip archives alike.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { fail } from "../../../checks/errors";
import { filesBelow, isClutter } from "../../../formats/folders";

export interface Upload {
  /** The folders and archives that it is in, and then its own name. */
  readonly names: readonly string[];
  /** Its place on the disk, unless it is in an archive. */
  readonly file?: string;
  read(): Uint8Array;
}

const MOST_MEGABYTES = 200;
/** An LMS's archive holds a student's, which may hold another. */
const MOST_ARCHIVES = 3;

export const isZip = (name: string): boolean => /\.zip$/i.test(name);
/** Some browsers add an ending of their own. */
export const NOTEBOOK = /\.ipynb(\.json|\.txt)?$/i;

/** What is in a folder or an archive, by the names below it. */
export function uploadsIn(path: string): Upload[] {
  if (!statSync(path).isDirectory())
    return entriesOf(readFileSync(path), path).flatMap((entry) => unpacked(entry, 1));
  return filesBelow(path).flatMap((name) => unpacked(uploadAt(join(path, name), name.split("/")), 0));
}

export function uploadAt(file: string, names: readonly string[]): Upload {
  function read(): Uint8Array {
    const stats = statSync(file);
    if (!stats.isFile()) fail(`${names.at(-1)} is not a notebook`);
    checkSize(stats.size, names);
    return readFileSync(file);
  }
  return { names: names.map((name) => name.normalize("NFC")), file, read };
}

/** An archive counts as a folder. One that can't be opened stays a file, which fails when it is read. */
function unpacked(upload: Upload, depth: number): Upload[] {
  const name = upload.names[upload.names.length - 1];
  if (!isZip(name) || depth >= MOST_ARCHIVES) return [upload];
  try {
    const entries = entriesOf(upload.read(), name).map((entry) => ({
      ...entry,
      names: [...upload.names, ...entry.names],
    }));
    return entries.length > 0 ? entries.flatMap((entry) => unpacked(entry, depth + 1)) : [upload];
  } catch (error) {
    return [{ ...upload, read: () => fail((error as Error).message) }];
  }
}

/** Each is unpacked only when it is read. */
function entriesOf(archive: Uint8Array, archiveName: string): Upload[] {
  function unzip(
    filter: (entry: { name: string; originalSize: number }) => boolean,
  ): Record<string, Uint8Array> {
    try {
      return unzipSync(archive, { filter });
    } catch (error) {
      return fail(`${archiveName} is a damaged zip file, or has a password: ${(error as Error).message}`);
    }
  }
  const sizes = new Map<string, number>();
  unzip(({ name, originalSize }) => !sizes.set(name, originalSize));
  return [...sizes].flatMap(([path, size]) => {
    const names = readable(path)
      .normalize("NFC")
      .split(/[\\/]/)
      .filter((name) => name !== ".");
    const read = (): Uint8Array => (checkSize(size, names), unzip(({ name }) => name === path)[path]);
    return names.at(-1) === "" || names.some(isClutter) ? [] : { names, read };
  });
}

/** macOS writes names in UTF-8 without saying so, and they then arrive a byte to a letter. */
function readable(name: string): string {
  const bytes = Buffer.from(name, "latin1");
  return bytes.toString("latin1") === name && isUtf8(bytes) ? bytes.toString() : name;
}

function checkSize(bytes: number, names: readonly string[]): void {
  if (bytes > MOST_MEGABYTES * 1e6)
    fail(`${names.at(-1)} has ${Math.round(bytes / 1e6)} MB, and the limit is ${MOST_MEGABYTES} MB`);
}
