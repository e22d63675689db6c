// What is kept of a reader's work. A binder holds the entries for one lesson.
import { isRecord } from "../../../checks/arguments";
import type { Label } from "./identity";
import type { Piece } from "./layout";

export interface Version extends Piece {
  /** Later than every version that its tab could see. The versions that one action makes share it. */
  readonly time: number;
  /** The visit to the page in which it was typed. Other actions than typing have none. */
  readonly visit?: string;
}

/** The value of each kind of entry. */
export interface Kinds {
  label: Label;
  version: Version;
  /** Named by the fingerprint of an attempt. */
  passed: true;
  /** Named by the id of a check that was passed in the first format, which kept no texts. */
  credited: true;
  /** The fingerprint of the work that was last downloaded. */
  downloaded: string;
  /** Named by another binder, whose work the reader has taken or declined. */
  settled: true;
}
export type Kind = keyof Kinds;

export interface Entry<K extends Kind = Kind> {
  readonly kind: K;
  readonly binder: string;
  readonly name: string;
  readonly value: Kinds[K];
}

const isText = (value: unknown): boolean => typeof value === "string";

/** Any script on the host can write to the storage. */
export function isSound({ kind, value }: { kind: Kind; value: unknown }): boolean {
  if (kind === "label")
    return (
      isRecord(value) &&
      Array.isArray(value.marks) &&
      [value.root, value.path, value.siblings ?? ""].every(isText)
    );
  if (kind !== "version") return value !== undefined;
  return (
    isRecord(value) &&
    isRecord(value.anchor) &&
    Number.isFinite(value.time) &&
    [value.thread, value.source ?? "", value.anchor.others ?? ""].every(isText)
  );
}
