// Where the reader adds files of their own, and gets those that cells wrote.
import { basename } from "pathe";
import { button, element, saveAs } from "./elements";
import type { FileStore } from "./file-store";

const MOST_MEGABYTES = 200;

/** A notebook is no data, and goes to `bringBack`. */
export function filePanel(
  files: FileStore,
  say: (message: string) => void,
  bringBack: (notebook: File) => Promise<void>,
): HTMLElement {
  const picker = element("input", { type: "file", multiple: true });
  const list = element("ul");
  const panel = element(
    "div",
    { className: "panel files", hidden: true },
    element("label", {}, "Add your own files, or drop them on the page ", picker),
    element(
      "p",
      {},
      "They never leave your computer, and are kept until you leave this page. Choose a name to download that file.",
    ),
    list,
  );

  function listItem(path: string): HTMLElement {
    const save = (): Promise<void> =>
      files.read(path).then(
        (bytes) => saveAs(basename(path), bytes),
        (error) => say(error.message),
      );
    const origin = { added: "yours", written: "written by a cell", data: "the lesson's" }[
      files.own.get(path) ?? "data"
    ];
    return element("li", {}, button(files.relativeName(path), save, "link"), ` ${origin}`);
  }

  async function add(chosen: Iterable<File>): Promise<void> {
    const reports = [];
    for (const file of chosen)
      if (/\.ipynb$/i.test(file.name)) await bringBack(file);
      else reports.push(await added(file, files));
    if (reports.length > 0) say(reports.join(" "));
    picker.value = "";
  }

  const draw = (): void => list.replaceChildren(...files.paths().map(listItem));
  files.changed = draw;
  draw();
  picker.addEventListener("change", () => void add([...(picker.files ?? [])]));
  for (const type of ["dragover", "drop"] as const)
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        // An editor would take in the file's text.
        event.stopPropagation();
        if (type === "drop") void add([...event.dataTransfer.files]);
      },
      true,
    );
  return panel;
}

/** Gives what to tell the reader. */
async function added(file: File, files: FileStore): Promise<string> {
  const name = file.name.normalize("NFC");
  if (file.size > MOST_MEGABYTES * 1e6)
    return `${name} has ${Math.round(file.size / 1e6)} MB, and the limit is ${MOST_MEGABYTES} MB.`;
  try {
    files.add(name, new Uint8Array(await file.arrayBuffer()));
    return `Added. A cell can read it as ${JSON.stringify(name)}.`;
  } catch {
    return `${name} can't be read. Is it a folder?`;
  }
}
