import { expect, test } from "vitest";
import { joinText } from "../../src/formats/notebook/cells";
import { LESSON_NAMES, outputsOf, readLesson } from "../support/lessons";
import { answersOf, attempted, CORRECT, trialsOf } from "../support/trials";

test.each(LESSON_NAMES)(
  "%s still runs, and its answers pass, with the numbers that it invites changed",
  async (name) => {
    const [lesson, { changes, shows = [] }] = [readLesson(name), await trialsOf(name)];
    expect(changes.length).toBeGreaterThan(0);
    for (const [text, replacement] of changes) {
      const found = lesson.cells.filter(
        ({ cell_type, source }) => cell_type === "code" && joinText(source).includes(text),
      );
      expect(found.length, text).toBe(1);
      found[0].source = joinText(found[0].source).replace(text, () => replacement);
    }
    const answers = answersOf(lesson).map((answer) => [answer]);
    const { cells, verdicts } = await attempted(lesson, answers);
    expect(verdicts).toEqual(answers.map(() => [CORRECT]));
    const printed = outputsOf({ cells })
      .map(({ text, data }) => joinText(text ?? data?.["text/plain"]))
      .join("\n");
    expect(printed).not.toMatch(/^ *\d+ \| .*\n *\^+$|Error: /m);
    for (const text of shows) expect(printed).toContain(text);
  },
);
