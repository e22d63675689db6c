// What the name of a file or a folder says of it.

const WORD = String.raw`(answers?([\W_]?keys?)?|solutions?|정답|해답|풀이)`;
/** "solutions-week-1" and "hw_answers_2", but neither "03-solutions-of-equations" nor "resolution". */
const ANSWERS = new RegExp(String.raw`^_?${WORD}(?![a-z])|(?<![a-z])${WORD}\P{L}*$`, "iu");

/** Whether the file, or a folder on its path, is named as answers are. */
export function namesAnswers(path: string): boolean {
  const names = path
    .normalize("NFC")
    .replace(/\.\w+$/, "")
    .split("/");
  return names.some((name) => ANSWERS.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " ")));
}

const SUBMISSIONS =
  /^(submissions?|submitted|(hand(ed)?|turned)[\W_]?ins?|autograded|제출물?)(\P{L}|$)|[\W_]submissions\P{L}*$|_assignsubmission_/iu;

export const namesSubmissions = (name: string): boolean => SUBMISSIONS.test(name.normalize("NFC"));
