import { list, quote } from "../../checks/errors";

/** Trellium's own functions add these, to say where an item came from. */
const ORIGINS = ["id", "description", "times", "gaps", "position"];

/** Notes the members of the data's items that a fit doesn't read. The user may think that they count. */
export class IgnoredMembers {
  private readonly names = new Set<string>();

  constructor(
    private readonly noun: "example" | "sequence",
    private readonly read: readonly string[],
  ) {}

  note(item: object): void {
    for (const name in item) {
      const isUsed = this.read.includes(name) || ORIGINS.includes(name);
      if (!isUsed && item[name as keyof object] !== undefined) this.names.add(name);
    }
  }

  warnings(): string[] {
    if (this.names.size === 0) return [];
    const names = list([...this.names].map(quote));
    return [
      `The fit ignores ${names} in the data: it reads only each ${this.noun}'s ${new Intl.ListFormat("en-GB").format(this.read)}.`,
    ];
  }
}

export const ignoredInExamples = (): IgnoredMembers =>
  new IgnoredMembers("example", ["features", "label", "weight"]);
export const ignoredInSequences = (): IgnoredMembers =>
  new IgnoredMembers("sequence", ["observations", "states", "weight"]);
