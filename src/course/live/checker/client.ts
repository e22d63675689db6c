import { startWorker } from "../parts";
import type { Answer, Question } from "./messages";

let worker: Worker | undefined;
let last: Promise<unknown> = Promise.resolve();

/** Questions take turns. One that `isStale` by its turn gets an empty answer, as all do if the checker can't load. */
export function ask(question: Question, isStale: () => boolean): Promise<Answer> {
  const answered = last.then(async (): Promise<Answer> => {
    const checker = (worker ??= await startWorker("checker"));
    if (isStale()) return {};
    checker.postMessage(question);
    return new Promise((resolve) => (checker.onmessage = ({ data }) => resolve(data)));
  });
  return (last = answered.catch(() => ({})));
}
