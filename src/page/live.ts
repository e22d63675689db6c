// The script of a page or a deck whose cells run.
import { keepBookmark } from "./bookmark";
import { LiveLesson } from "./lesson";
import type { Manifest } from "../publish/manifest";
import { part, settings } from "./parts";
import { Toolbar } from "./toolbar";

async function start(): Promise<void> {
  const [toolbar, article] = [new Toolbar(), document.querySelector("article")];
  if (article) article.before(toolbar.node);
  else document.body.append(toolbar.node);
  try {
    const manifest = await part<Manifest>(String(settings.lesson));
    toolbar.serve(new LiveLesson(manifest, !article, toolbar), !article);
    document.querySelector(".formats [download]")?.setAttribute("hidden", "");
    if (document.querySelector(".contents")) keepBookmark(manifest.title, () => toolbar.warnOfLoss());
  } catch (error) {
    toolbar.say((error as Error).message);
  }
}

// A deck is laid out once its cells have their buttons.
Object.assign(window, { trelliumReady: start() });
