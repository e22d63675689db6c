import { vi } from "vitest";

/** What `action` logs. The test restores the console. */
export function printed(action) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  action();
  return log.mock.calls.flat().join("\n");
}
