// What a page and its Worker say to each other.
import type { Header, Job, ToEvaluator, ToServer } from "../../../cells/evaluator/messages";

/** `folder` is the one that the cell's paths start from. */
export type PageJob =
  { type: "source"; name: string; source: string; folder: string; header: Header } | (Job & { type: "comm" });

export type ToWorker =
  | PageJob
  | Exclude<ToEvaluator, Job>
  | { type: "file"; path: string; bytes: Uint8Array }
  | { type: "package"; name: string; code: string };

export type FromWorker =
  | ToServer
  | { type: "sets"; names: readonly string[] }
  | { type: "written"; path: string; bytes: Uint8Array };
