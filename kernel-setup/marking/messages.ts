// What the marker and a notebook's process say to each other: a line of JSON each time.

/** The process writes to this descriptor, and without waiting, so a loop that follows can't hold a message back. */
export const CHANNEL = 3;

export type Reply =
  | { type: "begin"; call: number }
  | { type: "report"; call: number; value: unknown }
  | { type: "done"; error?: string; opened?: string[] };
