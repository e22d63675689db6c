// All the work that this browser keeps for a host, in binders. Each fact has a key of its own, and a tab only
// rewrites the version that it is typing, so two tabs can't undo each other.
import { isSound, type Entry, type Kind, type Kinds, type Version } from "./entries";
import { firstFormat } from "./first-format";
import type { Label } from "./identity";
import type { Store } from "./store";

export class Shelf {
  constructor(readonly store: Store) {}

  /** Of these binders, or of all. */
  all<K extends Kind>(kind: K, binders?: readonly string[]): Entry<K>[] {
    const start = `trellium/2 ${kind} `;
    const entries = (binders?.map((binder) => `${binder} `) ?? [""]).flatMap((within) =>
      [...this.store.all(start + within)].map(([key, value]) => {
        const [binder, name] = (within + key).split(" ");
        return { kind, binder, name, value };
      }),
    );
    const older = firstFormat(this.store).filter(
      (entry) => entry.kind === kind && (binders?.includes(entry.binder) ?? true),
    );
    return [...older, ...entries].filter(isSound) as Entry<K>[];
  }

  /** Undefined removes it. */
  set<K extends Kind>(kind: K, binder: string, name: string, value: Kinds[K] | undefined): void {
    this.store.set(`trellium/2 ${kind} ${binder} ${name}`, value);
  }

  labels(): Map<string, Label> {
    return new Map(this.all("label").map(({ binder, value }) => [binder, value]));
  }

  /** Oldest first, and in the same order in every tab. */
  versions(binders: readonly string[]): Entry<"version">[] {
    return this.all("version", binders).sort(
      (a, b) => a.value.time - b.value.time || (a.name < b.name ? -1 : 1),
    );
  }

  /** The newest version of each cell. */
  latest(binders: readonly string[]): Version[] {
    return [...new Map(this.versions(binders).map(({ value }) => [value.thread, value])).values()];
  }
}
