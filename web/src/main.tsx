// Starts the engine, opens the work that a link or the last visit names, and draws the page.

import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./shell/App";
import { titleOf } from "./shell/about";
import { showDialog } from "./shell/Dialog";
import { listenForDrops } from "./shell/drops";
import { Message } from "./shell/Message";
import { listenForUndoKeys } from "./shell/UndoButtons";
import { followAdvice } from "./state/advice";
import { followChains } from "./state/chains";
import { followStorage } from "./state/edits";
import { quick } from "./state/lanes";
import { fragmentOf } from "./state/link";
import { complain, plainProblem } from "./state/notices";
import { openLink } from "./state/opening";
import { followPosition } from "./state/position";
import { built, followSource } from "./state/puzzle";
import { followQuestions } from "./state/questions";
import { language, theme } from "./state/settings";
import { followSolutions } from "./state/solutions";
import { catalog, openLast, work } from "./state/work";
import { words } from "./words";

/** The link is then taken out of the address, so that a reload keeps what has been done since. */
async function followAddress(): Promise<boolean> {
  const fragment = fragmentOf(location.hash);
  if (!fragment) return false;
  const isOpened = await openLink(fragment);
  history.replaceState(null, "", location.href.split("#")[0]);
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

async function start() {
  await loadCatalog();
  followCatalog(language.peek());
  if (!(await followAddress())) openLast();
  addEventListener("hashchange", followAddress);
  for (const follow of [
    followStorage,
    followSource,
    followChains,
    followPosition,
    followSolutions,
    followAdvice,
    followQuestions,
  ])
    follow();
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
