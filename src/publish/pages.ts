// The site's pages. assets.ts provides the files that they name.
import { basename } from "node:path";
import { escape } from "./html";
import type { Lesson } from "./lesson";
import { deckOf, href, pageOf } from "./links";

export interface Course {
  readonly title: string;
  readonly lessons: readonly Lesson[];
  readonly hasSlides: boolean;
}

/** The browser itself refuses any request that would leave the site. plotly.js's WebGL traces need eval. */
const policy = (scripts: string): string =>
  `default-src 'self' file: data: blob:; style-src 'self' file: 'unsafe-inline'; script-src 'self' file: 'unsafe-eval' ${scripts}; object-src 'none'; base-uri 'none'`;

/** A whole HTML file. `kind` names its own script and style sheet. */
export function htmlFile(
  path: string,
  title: string,
  kind: "page" | "slides",
  body: string,
  scripts: string[] = [],
): string {
  const asset = (name: string): string => href(path, `assets/${name}`);
  const styles = [...(body.includes('class="katex') ? ["katex/katex.min.css"] : []), `${kind}.css`];
  const plotly = body.includes('<figure class="plot"') ? ["plotly.min.js"] : [];
  // reveal.js writes the speaker's window with an inline script.
  return `<!doctype html>
<html lang="${/\p{Script=Hangul}/u.test(title) ? "ko" : "en"}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy(kind === "slides" ? "'unsafe-inline'" : "")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<link rel="icon" href="data:,">
${styles.map((name) => `<link rel="stylesheet" href="${asset(name)}">`).join("\n")}
${[...plotly, ...scripts, `${kind}.js`].map((name) => `<script defer src="${asset(name)}"></script>`).join("\n")}
</head>
<body>
${body}
</body>
</html>
`;
}

function framed(course: Course, path: string, main: string, contents = ""): string {
  return `<a class="skip" href="#main-text">Skip to the text</a>
<header>
<a class="home" href="${href(path, "index.html")}">${escape(course.title)}</a>
<form role="search" action="${href(path, "search.html")}"><input type="search" name="q" placeholder="Search" aria-label="Search"></form>
</header>
<div class="columns">
${contents}
<main id="main-text">
${main}
</main>
</div>`;
}

const linkTo = (from: string, { path, title }: Lesson, attributes = ""): string =>
  `<a href="${href(from, pageOf(path))}"${attributes}>${escape(title)}</a>`;

const textOf = ({ cells }: Lesson): string => cells.map(({ page }) => page).join("\n");

/** The course's lessons, with the sections of the current one. */
function contentsOf({ lessons }: Course, current: Lesson): string {
  const sections = current.passages.flatMap(({ heading }) =>
    heading?.level === 2
      ? [`<li><a href="#${encodeURIComponent(heading.id)}">${escape(heading.text)}</a></li>`]
      : [],
  );
  const items = lessons.map((lesson) =>
    lesson === current
      ? `<li>${linkTo(current.path, lesson, ' aria-current="page"')}<ul>${sections.join("")}</ul></li>`
      : `<li>${linkTo(current.path, lesson)}</li>`,
  );
  return `<nav class="contents" aria-label="Contents"><details><summary>Contents</summary>${numbered(lessons, items)}</details></nav>`;
}

/** A course whose first file is "00-…" counts from 0, as its own text does. */
function numbered(lessons: readonly Lesson[], items: readonly string[]): string {
  return `<ol start="${/^0+\D/.test(lessons[0]?.path) ? 0 : 1}">\n${items.join("\n")}\n</ol>`;
}

export function lessonPage(course: Course, lesson: Lesson): string {
  const { path, title } = lesson;
  const place = course.lessons.indexOf(lesson);
  const [previous, next] = [course.lessons[place - 1], course.lessons[place + 1]];
  const main = `<p class="formats">
${course.hasSlides ? `<a href="${href(path, deckOf(path))}">Slides</a>` : ""}
<a href="${href(path, path)}" download="${escape(basename(path))}">Download the notebook</a>
</p>
<article>
${textOf(lesson)}
</article>
<nav class="turn" aria-label="Previous and next">
${previous ? linkTo(path, previous, ' rel="prev"') : ""}
${next ? linkTo(path, next, ' rel="next"') : ""}
</nav>`;
  return htmlFile(
    path,
    `${title} · ${course.title}`,
    "page",
    framed(course, path, main, contentsOf(course, lesson)),
  );
}

/** `preface` is the notebook index.ipynb, if there is one. */
export function indexPage(course: Course, preface?: Lesson): string {
  const items = course.lessons.map((lesson) => {
    const opening = lesson.passages.find(({ heading }) => heading)?.text.split("\n")[0] ?? "";
    return `<li>${linkTo("index.html", lesson)}<p>${escape(opening)}</p></li>`;
  });
  const main = `<article>${preface ? textOf(preface) : `<h1>${escape(course.title)}</h1>`}</article>
<nav class="lessons" aria-label="Lessons">${numbered(course.lessons, items)}</nav>`;
  return htmlFile("index.html", course.title, "page", framed(course, "index.html", main));
}

export function searchPage(course: Course): string {
  const main = '<h1>Search</h1>\n<p role="status"></p>\n<ul class="results"></ul>';
  return htmlFile("search.html", `Search · ${course.title}`, "page", framed(course, "search.html", main), [
    "passages.js",
  ]);
}

/** A script and not JSON, because a page that was opened from a file can't fetch. */
export function searchIndex({ lessons }: Course): string {
  const passages = lessons.flatMap(({ path, title, passages }) =>
    passages.map(({ heading, text }) => ({
      address: href("search.html", pageOf(path)) + (heading ? `#${encodeURIComponent(heading.id)}` : ""),
      title: !heading || heading.text === title ? title : `${title} › ${heading.text}`,
      text,
    })),
  );
  return `window.trelliumPassages = ${JSON.stringify(passages.filter(({ address, text }) => text || address.includes("#")))};\n`;
}
