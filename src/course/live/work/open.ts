import type { Manifest } from "../../site/runnable/manifest";
import { Binders } from "./binders";
import type { Site } from "./identity";
import { Progress } from "./progress";
import { Shelf } from "./shelf";
import type { Store } from "./store";
import { Work } from "./work";

/** Finds the reader's work on a lesson, under whatever name and address the lesson had then. */
export function openWork(store: Store, manifest: Manifest, site: Site, now?: () => number): Work {
  const work = new Work(new Binders(new Shelf(store), manifest, site), manifest, now);
  new Progress(work).takeCredits();
  work.binders.relabel();
  return work;
}
