// Starts the engine, opens the work that a link or the last visit names, and draws the page.

import { effect } from "@preact/signals";
import { render } from "preact";
import { PrintedSheet } from "./ask/Printing";
import { zoom } from "./board/zoom";
import { editClues } from "./clues/CluesView";
import { followOutlook } from "./clues/outlook";
import { App } from "./shell/App";
import { titleOf } from "./shell/about";
import { listenForDrops } from "./shell/drops";
import { Message } from "./shell/Message";
import { listenForUndoKeys } from "./shell/UndoButtons";
import { followAdvice } from "./state/advice";
import { followBreaches } from "./state/breaches";
import { followChains } from "./state/chains";
import { followStorage } from "./state/edits";
import { quick } from "./state/lanes";
import { fragmentOf } from "./state/link";
import { followNavigation, recordPlace, showDialog } from "./state/navigation";
import { complain, plainProblem } from "./state/notices";
import { openLink } from "./state/opening";
import { followPosition } from "./state/position";
import { followPrinting } from "./state/printing";
import { built, followSource } from "./state/puzzle";
import { followQuestions } from "./state/questions";
import { language, theme } from "./state/settings";
import { followSolutions } from "./state/solutions";
import { catalog, mode, openLast, work, workId } from "./state/work";
import { words } from "./words";

async function followAddress(): Promise<boolean> {
  const fragment = fragmentOf(location.hash);
  if (!fragment) return false;
  const isOpened = await openLink(fragment);
  showDialog(null);
  return isOpened;
}

async function loadCatalog() {
  catalog.value = await quick.ask("catalog", {});
}

function followCatalog(loadedIn: string) {
  language.subscribe((now) => {
    if (now !== loadedIn) loadCatalog().catch(complain);
    loadedIn = now;
  });
}

/** Each puzzle starts at its first clues, and each view with the whole board in sight. */
function followOpening() {
  workId.subscribe(() => editClues(null));
  for (const changing of [workId, mode]) {
    changing.subscribe(() => {
      zoom.value = null;
    });
  }
}

async function start() {
  await loadCatalog();
  followCatalog(language.peek());
  if (!(await followAddress())) openLast();
  addEventListener("hashchange", () => followAddress().then(recordPlace));
  for (const follow of [
    followStorage,
    followSource,
    followChains,
    followPosition,
    followSolutions,
    followAdvice,
    followQuestions,
    followBreaches,
    followOutlook,
    followPrinting,
    followNavigation,
    followOpening,
  ])
    follow();
  render(<PrintedSheet />, document.getElementById("printed") ?? document.createElement("div"));
  listenForDrops();
  listenForUndoKeys();
  effect(() => {
    document.title = `${titleOf(work.value, built.value?.puzzle.title)} · Puzzle Engine`;
  });
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
});

const root = document.getElementById("app") ?? document.body;
void start()
  .then(
    () => <App />,
    (error) => <Message problem={plainProblem(words().oldBrowser, "error", String(error))} />,
  )
  .then((page) => {
    root.replaceChildren();
    render(page, root);
  });
