// The site is built on jsdom's window. A page's scripts are bundled with the browser's own in its place.
import { JSDOM } from "jsdom";

export const { window } = new JSDOM();
