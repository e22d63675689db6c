// A notebook may come from anyone, so its HTML is cleaned before it reaches a page.
import createPurifier from "dompurify";
import { window } from "./dom";

export function escape(text: string): string {
  return text.replace(/[&<>"\0]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const purifier = createPurifier(window);

/** Besides scripts: whatever could fetch something, restyle the page, or pass for a slide or a form. */
const RULES = {
  FORBID_TAGS: [
    "style",
    "form",
    "input",
    "button",
    "textarea",
    "select",
    "dialog",
    "section",
    "image",
    "feImage",
    "track",
  ],
  FORBID_ATTR: ["srcset", "poster", "background"],
  ALLOW_DATA_ATTR: false,
  ALLOWED_URI_REGEXP: /^(?:(?:https?|mailto|attachment):|[^a-z]|[a-z+.-]+(?:[^a-z+.:-]|$))/i,
  RETURN_DOM: true as const,
};
const UNSAFE_STYLE = /url|image|position|\\/i;

/** An element that holds the harmless part of `html`. */
export function sanitised(html: string): HTMLElement {
  const body = purifier.sanitize(html, RULES) as HTMLElement;
  for (const element of body.querySelectorAll("[style]"))
    if (UNSAFE_STYLE.test(element.getAttribute("style") ?? "")) element.removeAttribute("style");
  return body;
}

/** For HTML that we wrote ourselves. */
export function parsed(html: string): DocumentFragment {
  return Object.assign(window.document.createElement("template"), { innerHTML: html }).content;
}

/** A folded part of a page. */
export function folded(summary: string, html: string): string {
  return `<details><summary>${summary}</summary>\n${html}\n</details>`;
}
