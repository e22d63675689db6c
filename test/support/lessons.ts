import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readNotebook } from "../../src/formats/notebook/ipynb";
import { PLOTLY } from "../../src/display/mime";
import { LESSONS } from "./machine";

export const LESSON_NAMES = readdirSync(LESSONS).filter((name) => /^\d\d-.*\.ipynb$/.test(name));
export const readLesson = (name) => readNotebook(join(LESSONS, name));
export const outputsOf = ({ cells }) => cells.flatMap(({ outputs = [] }) => outputs);

export const titlesOf = (notebook) =>
  outputsOf(notebook).flatMap(({ data }) => (data?.[PLOTLY] ? [data[PLOTLY].layout.title.text] : []));
