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
