// Exercise 2 has two parts, and each of its wrong answers gets one of them right.
const rightLines = 'const missingDay: Line[] = ["sum(T1, alpha1[T1] P(T2 | T1))"];';
const rightGap = 'const withGap = Math.exp(office.logLikelihood(["sunglasses", null, "sunglasses"]));';

export const wrong = [
  ["const rainGivenUmbrella = 0.54;", "const rainGivenUmbrella = 0.2 * 0.7;"],
  [
    `const missingDay: Line[] = ["sum(T1, alpha1[T1] P(T1 | T2))"]; ${rightGap}`,
    `const missingDay: Line[] = ["alpha1[T1] P(T2 | T1)"]; ${rightGap}`,
    `const missingDay: Line[] = ["sum(T1, alpha1[T1] P(T2 | T1)) P(W2 | T2)"]; ${rightGap}`,
    `const missingDay: Line[] = ["sum(W2, sum(T1, alpha1[T1] P(T2 | T1)) P(W2 | T2))"]; ${rightGap}`,
    `${rightLines} const withGap = add(sweep(["sunglasses", "coat", "sunglasses"], add));`,
    `${rightLines} const withGap = add(sweep(["sunglasses"], add)) ** 2;`,
  ],
  [
    "function myLogLikelihood(observations: readonly Thing[]): number { return add(observations.map((thing) => Math.log(add(sweep([thing], add))))); }",
    "function myLogLikelihood(observations: readonly Thing[]): number { return Math.log(Math.max(add(sweep(observations, add)), Number.MIN_VALUE)); }",
  ],
  [
    "const marks = { filtering: shareRight(office.filter(longRun.observations).map(likeliest)), smoothing: shareRight(office.decode(longRun.observations)), path: shareRight(office.decode(longRun.observations)) };",
    "const marks = { filtering: shareRight(office.filter(longRun.observations).map(likeliest)), smoothing: shareRight(office.filter(longRun.observations).map(likeliest)), path: shareRight(office.decode(longRun.observations)) };",
  ],
  [
    'const myGuesses: string[] = clues.slice(split).map((clue) => (clue === "narrow" ? "wet" : "dry"));',
    "const myGuesses: string[] = city.decode(clues);",
    "const myGuesses: string[] = truth.slice(split);",
  ],
];

export const changes = [
  [
    'const seen = ["sunglasses", "umbrella", "sunglasses"]',
    'const seen = ["sunglasses", "umbrella", "sunglasses", "coat"]',
  ],
  [
    "rain: { sunglasses: 0.05, coat: 0.25, umbrella: 0.7 }",
    "rain: { sunglasses: 0.05, coat: 0.15, umbrella: 0.8 }",
  ],
];

export const shows = ["\n81 ", "The forward algorithm on 4 observations"];
