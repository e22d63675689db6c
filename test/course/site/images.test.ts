import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { siteOf } from "../../support/site";

const NAMES = [
  "img/Screenshot 2026-03-02.png",
  "fig(1).png",
  "문제풀이.png",
  "a&b.JPG",
  "d.svg",
  ".hidden.png",
];

function downloadOf(source) {
  const { out } = siteOf(
    [{ cell_type: "markdown", source }],
    Object.fromEntries(NAMES.map((name) => [name, name])),
  );
  const [cell] = JSON.parse(readFileSync(join(out, "a.ipynb"), "utf8")).cells;
  return { source: [cell.source].flat().join(""), attachments: cell.attachments };
}

test.for([
  ["![a](<img/Screenshot 2026-03-02.png>)", "![a](@)", 0],
  ['![a](img/Screenshot%202026-03-02.png "A title")', '![a](@ "A title")', 0],
  ['<img width=9 src="img/Screenshot 2026-03-02.png">', '<img width=9 src="@">', 0],
  ["(see ![a](fig(1).png))", "(see ![a](@))", 1],
  ["![a](./fig\\(1\\).png?raw=true)", "![a](@)", 1],
  ["![a][b]\n\n[b]: 문제풀이.png", "![a][b]\n\n[b]: @", 2],
  [
    "`![a](문제풀이.png)` [a](문제풀이.png) ![a](문제풀이.png)",
    "`![a](문제풀이.png)` [a](문제풀이.png) ![a](@)",
    2,
  ],
  ["<IMG SRC='a&amp;b.JPG'>", '<IMG SRC="@">', 3],
])("the download holds the image of %s", ([written, expected, k]) => {
  const { source, attachments } = downloadOf(written);
  const [[name, bundle]] = Object.entries(attachments);
  expect(source).toBe(expected.replace("@", `attachment:${name}`));
  expect(bundle).toEqual({
    [k === 3 ? "image/jpeg" : "image/png"]: Buffer.from(NAMES[k]).toString("base64"),
  });
});

test("an SVG goes in its address, and a file that is not published stays out", () => {
  const others = " ![](.hidden.png) ![](none.png) ![](https://example.org/d.svg)";
  expect(downloadOf(`![](d.svg)${others}`).source).toBe(
    `![](data:image/svg+xml;base64,${btoa("d.svg")})${others}`,
  );
});
