import { download } from "./download";
import { button, element } from "./elements";
import { filePanel } from "./file-panel";
import type { LiveLesson, Messages } from "./lesson";

/** The buttons for the whole page, and its line of messages. */
export class Toolbar implements Messages {
  readonly node = element("div", {
    className: "toolbar",
    role: "group",
    ariaLabel: "The cells of this page",
  });
  private readonly status = element("p", { role: "status" });

  say(message: string, undo?: () => void): void {
    const offer = undo && button("Undo", () => [undo(), this.say("Your work is back.")]);
    this.status.replaceChildren(message, ...(offer ? [" ", offer] : []));
  }

  warnOfLoss(): void {
    const warning = "This browser can't keep your work. Download the notebook before you leave.";
    if (!this.node.querySelector("[role=alert]")) this.node.append(element("p", { role: "alert" }, warning));
  }

  serve(lesson: LiveLesson, isDeck: boolean): void {
    const { session, files } = lesson;
    const stop = button("Stop", () => session.stop());
    if (isDeck) return this.node.prepend(stop, this.status);
    const panel = filePanel(files, (message) => this.say(message));
    const toggle = button("Files", () => showFiles(panel.hidden === true));
    function showFiles(isShown: boolean): void {
      panel.hidden = !isShown;
      toggle.ariaExpanded = String(isShown);
    }
    showFiles(false);
    const listFiles = files.changed;
    files.changed = () => {
      listFiles?.();
      toggle.textContent = `Files (${files.own.size})`;
    };
    this.node.prepend(
      button("Run all", () => session.runAll(), "run"),
      stop,
      button("Reset", () => lesson.reset()),
      toggle,
      button("Download", () => download(lesson).catch((error) => this.say(error.message))),
      this.status,
      panel,
    );
  }
}
