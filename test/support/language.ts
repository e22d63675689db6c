// What a cell means. The kernel and the published page are held to the same cases.
import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import fc from "fast-check";

/** Each is some cells, and then the last one's value. */
export const LANGUAGE_CASES = [
  ["class A { y = this.x * 2; constructor(public x: number) {} }", "new A(3).y", "6"],
  ["class Bare { x: number; y = 1 }", "new Bare()", "Bare { x: undefined, y: 1 }"],
  ["for (var i = 0; i < 3; i++) {}", "i", "3"],
  ["for (var key in { a: 1 }) { if (key) { var [deep = 2] = [] as number[] } }", "key + deep", "'a2'"],
  ["var cache = 5", "var cache = cache || 0", "var cache: any", "cache", "5"],
  ["let { n = 1, f = () => n } = {} as any", "n = 2; f()", "2"],
  ["const { p = 1, q = (() => p + 1)() } = {} as any", "q", "2"],
  [
    "const box = new (class { private v = 1 })(), size = 2; interface Near { z: 1 }",
    "const near: Near = { z: 1 }; [box, size]",
    "[ { v: 1 }, 2 ]",
  ],
  [
    "const sorted = [2, 1].toSorted()",
    "[sorted.with(0, 3), sorted.findLast((x) => x < 2)]",
    "[ [ 3, 2 ], 1 ]",
  ],
  [
    '["a".isWellFormed(), new Float64Array([2, 1]).toSorted()[0], typeof WebAssembly.Memory]',
    "[ true, 1, 'function' ]",
  ],
  [
    "class Pet { old() { return 1 } }; class Dog extends Pet {}; const pets = [new Pet()], dog = new Dog(); const make = () => new Pet()",
    "class Pet { young() { return 2 } }",
    "pets.push(new Pet()); pets[0].old() + dog.old() + make().young()",
    "4",
  ],
  [
    "const arrow = () => 1, { inner = class {} } = {} as any; let later; later = function () {}",
    "[arrow.name, inner.name, later.name]",
    "[ 'arrow', 'inner', 'later' ]",
  ],
  [
    "declare const after: number; const peek = () => typeof after",
    "const before = peek()",
    "const after = 1; [before, peek()]",
    "[ 'undefined', 'number' ]",
  ],
  [
    "const order = []; void Promise.resolve().then(() => order.push(1)).then(() => order.push(3)); await null; order.push(2)",
    "order",
    "[ 1, 2, 3 ]",
  ],
  [
    "const log = []\nconst say = (x: number) => { log.push(x) }\nlet blank\nsay(1)\nif (blank) throw 1\nsay(2)",
    "log // done",
    "[ 1, 2 ]",
  ],
  [
    "export const shared = 1; export default (shared + 1)",
    "enum Colour { Red, Green }",
    "Colour[shared]",
    "'Green'",
  ],
];

const VARS = ["u", "v", "w"];

/** Each makes a statement from a new `name`, a `var`'s name, a variable that can be assigned, and two expressions. */
const STATEMENTS = [
  ({ name, a }) => [`let ${name} = ${a}`, name, name],
  ({ name, a, b }) => [`const ${name}0 = ${a}, ${name} = ${name}0 + ${b}`, name],
  ({ name, a }) => [`let ${name}\n${name} = ${a}`, name, name],
  ({ v, a }) => [`var ${v} = ${a}`, v, v],
  ({ v, a }) => [`var ${v} = Number(${v} || ${a})`, v, v],
  ({ v, a }) => [`if (t >= 0) { var ${v} = ${a} }`, v, v],
  ({ v, target }) => [`for (var ${v} = 0, n = 0; n < 3; n++, ${v}++) ${target} += n`, v, v],
  ({ v, a, b }) => [`for (var [${v}] of [[${a}], [${b}]]) log.push(${v})`, v, v],
  ({ name, a }) => [
    `let { x: ${name} = ${a}, ${name}f = () => ${name} } = JSON.parse("{}")`,
    `${name}f()`,
    name,
  ],
  ({ name, a, b }) => [`const [${name}, ...${name}s] = [${a}, ${b}]`, `({ ${name} }).${name} + ${name}s[0]`],
  ({ name, target, a }) => [`function ${name}(k = 1) { return ${target} = (${a} + k) % 97 }`, `${name}()`],
  ({ name, a }) => [`log.push(${name}())\nfunction ${name}() { return ${a} }`, `${name}.name.length`],
  ({ name, a }) => [`const ${name} = () => ${a}`, `${name}() + ${name}.name.length`],
  ({ name, a }) => [
    `class ${name} { static s = 2; #p = ${a}; get p() { return this.#p + ${name}.s } }`,
    `new ${name}().p`,
  ],
  ({ name, a }) => [
    `const ${name} = []; for (let k = 0; k < 2; k++) ${name}.push(() => k + ${a})`,
    `${name}[0]()`,
  ],
  ({ name, a }) => [`const ${name} = await (async () => ${a})()`, name],
  ({ name, a }) => [`function* ${name}() { yield ${a} }`, `[...${name}()][0]`],
  ({ target, a }) => [`{ let ${target} = 7; log.push(${target}) } ${target}++; log.push(${a})`],
  ({ target, a, b }) => [`;[${target}] = [${a}]; ({ ${target} } = { ${target}: ${target} + ${b} });`],
  ({ target, a }) => [`try { throw ${a} } catch (${target}) { log.push(${target}) }`],
];

const choice = fc.record({
  kind: fc.nat(STATEMENTS.length - 1),
  picks: fc.array(fc.nat(50), { minLength: 4, maxLength: 4 }),
  cut: fc.boolean(),
});

/** Random programs, each cut into cells. The last cell gives all that they computed. */
export const programs = fc.array(choice, { minLength: 3, maxLength: 12 }).map((choices) => {
  const [values, targets] = [["1", "t"], ["t"]];
  const cells = [`var log = [], t = 0, ${VARS.map((name) => `${name} = 0`)};\n`];
  choices.forEach(({ kind, picks, cut }, k) => {
    const pick = (list, n) => list[picks[n] % list.length];
    const parts = {
      name: `x${k}`,
      v: pick(VARS, 0),
      target: pick(targets, 1),
      a: `Number(${pick(values, 2)})`,
      b: `Number(${pick(values, 3)})`,
    };
    const [statement, value, target] = STATEMENTS[kind](parts);
    if (value) values.push(value);
    if (target) targets.push(target);
    cells.push(`${cut ? "" : cells.pop()}${statement}\n`);
  });
  return [...cells, `JSON.stringify([log, ${values}])`];
});

/** What Node gives for the cells as one program. */
export async function inNode(cells) {
  return inspect(
    await runInThisContext(
      `(async () => { "use strict"; ${cells.slice(0, -1).join("")}; return ${cells.at(-1)} })()`,
    ),
  );
}
