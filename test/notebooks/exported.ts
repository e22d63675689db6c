import { JSDOM } from "jsdom";

/** What a page of nbconvert's shows: its outputs' text, the tags that are printed as text, and how many pictures. */
export function exported(html) {
  const page = JSDOM.fragment(html);
  const outputs = [...page.querySelectorAll(".jp-OutputArea-output")].map(({ textContent }) => textContent);
  const tags = [...outputs.join("").matchAll(/<\/?([a-z]+)[^<>]*>/g)].map(([, tag]) => tag);
  return {
    outputs,
    tags: [...new Set(tags)],
    pictures: page.querySelectorAll('img[src^="data:image/png"]').length,
  };
}
