// Stands in for ../site/dom.ts in a page's scripts.
export const { window } = globalThis;
