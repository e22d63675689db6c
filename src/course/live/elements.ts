export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(name: string, action: () => unknown, className = ""): HTMLButtonElement {
  const made = element("button", { type: "button", className, onclick: () => void action() }, name);
  // A deck of slides would take the space bar for "next".
  made.addEventListener("keydown", (event) => event.key === " " && event.stopPropagation());
  return made;
}

export const codeText = (source: string): HTMLElement => element("pre", { className: "kept" }, source);

/** Hands the reader a file. */
export function saveAs(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
