import { checkOptions } from "../checks/arguments";
import { fail } from "../checks/errors";
import { liveHost } from "./host";

export type InputOptions = {
  /** Hides what the user types. */
  password?: boolean;
};

/** Asks the notebook's user for a line of text. With `password`, what they type is hidden. */
export async function input(prompt = "", options: InputOptions = {}): Promise<string> {
  checkOptions("input", options, ["password"]);
  const host = liveHost() ?? fail("input needs Trellium's kernel. In a script, use node:readline.");
  return host.input(String(prompt), options.password === true);
}

export type ClearOutputOptions = {
  /** Clears only when the next output arrives, which doesn't flicker. */
  wait?: boolean;
};

/**
 * Clears the running cell's output; with `wait`, only when the next output arrives, which doesn't flicker.
 * Outside Trellium's kernel it does nothing.
 */
export function clearOutput(options: ClearOutputOptions = {}): void {
  checkOptions("clearOutput", options, ["wait"]);
  liveHost()?.clearOutput(options.wait === true);
}
