// The sheet that is printed in place of the page, and the choice of what goes on it.

import { useSignal } from "@preact/signals";
import { rulesOf } from "../shell/about";
import { Button } from "../shell/Button";
import { Dialog } from "../shell/Dialog";
import { Switch } from "../shell/Switch";
import { showDialog } from "../state/navigation";
import { printPuzzle, sheet } from "../state/printing";
import { about } from "../state/puzzle";
import { work } from "../state/work";
import { words } from "../words";

export function PrintedSheet() {
  const shown = sheet();
  if (!shown) return null;
  return (
    <>
      <section>
        {shown.hasRules && work.value.title && <h2>{work.value.title}</h2>}
        <img src={shown.picture} alt={words().preview} />
        {shown.hasRules && rulesOf(work.value, about.value).map((paragraph) => <p key={paragraph}>{paragraph}</p>)}
      </section>
      {shown.answer && (
        <section>
          <h2>{words().modes.solution}</h2>
          <img src={shown.answer} alt={words().modes.solution} />
        </section>
      )}
    </>
  );
}

export function PrintDialog() {
  const hasAnswer = useSignal(false);
  function start() {
    showDialog(null);
    void printPuzzle(hasAnswer.value);
  }
  return (
    <Dialog title={words().print}>
      <p>{words().sheetHas}</p>
      <Switch label={words().printAnswer} state={hasAnswer} />
      <Button primary icon="print" onClick={start}>
        {words().printSheet}
      </Button>
    </Dialog>
  );
}
