// Stands in for ../markup/dom.ts in a page's scripts.
export const { window } = globalThis;
