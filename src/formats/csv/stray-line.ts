import { TrelliumError } from "../../checks/errors";

/** A refusal that leaving out a line would mend. If that line has names, `columns` takes its place. */
export class StrayLine extends TrelliumError {
  constructor(
    readonly line: number,
    /** The message, given the options to pass. */
    readonly worded: (advice: string) => string,
    readonly columns?: readonly string[],
  ) {
    super(worded(`skipLines: [${line}]`));
  }
}
