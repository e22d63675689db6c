// Stands in for ../dom.ts in a page's scripts.
export const { window } = globalThis;
