import { DownloadDialog } from "../ask/DownloadDialog";
import { HeatMap } from "../ask/HeatMap";
import { Questions } from "../ask/Questions";
import { Gallery } from "../gallery/Gallery";
import { ParamsCard } from "../params/ParamsCard";
import { hasNoGrid } from "../play/Singles";
import { StartCard } from "../play/StartCard";
import { unconfirmed, undecided } from "../state/opening";
import { about, built } from "../state/puzzle";
import { printout, year } from "../state/questions";
import { mode, work } from "../state/work";
import { words } from "../words";
import { rulesOf } from "./about";
import { Dialog, dialog } from "./Dialog";
import { isDragging } from "./drops";
import { Header } from "./Header";
import { WithCode } from "./Message";
import { Notices, NotSaved } from "./Notices";
import { BoardDialog, ChoiceDialog, OpenDialog } from "./OpenDialog";
import { ShareDialog } from "./ShareDialog";
import { Stage } from "./Stage";

const DIALOGS = { gallery: Gallery, open: OpenDialog, download: DownloadDialog, share: ShareDialog };

function Dialogs() {
  const Shown = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      {Shown && <Shown />}
      {undecided.value && <ChoiceDialog {...undecided.value} />}
      {unconfirmed.value && <BoardDialog {...unconfirmed.value} />}
      {printout.value && (
        <Dialog
          title={printout.value.name}
          onClose={() => {
            printout.value = null;
          }}
        >
          <pre>{printout.value.text.slice(0, 100_000)}</pre>
        </Dialog>
      )}
    </>
  );
}

function Rules() {
  const rules = rulesOf(work.value, about.value);
  const { puzzle, board } = built.value ?? {};
  // With no grid, the rules are the clues.
  const listed = rules.length === 0 || (board && hasNoGrid(board)) ? [...new Set(puzzle?.rules)] : [];
  if (rules.length + listed.length === 0 || mode.value === "write") return null;
  return (
    <section class="card">
      <h2>{words().about}</h2>
      {rules.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {listed.length > 0 && (
        <ul class="rules">
          {listed.map((rule) => (
            <li key={rule}>
              <WithCode text={rule} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

export function App() {
  return (
    <>
      <Header />
      <NotSaved />
      <main class={`mode-${mode.value}`}>
        <Stage />
        <aside>
          <Rules />
          <StartCard />
          <ParamsCard />
          <Questions key={work.value.id} />
        </aside>
        {year.value && <HeatMap {...year.value} />}
      </main>
      <footer>{words().footer}</footer>
      {dialog.value !== "open" && <Notices />}
      <Dialogs />
      {isDragging.value && <div class="dropping">{words().dropHere}</div>}
    </>
  );
}
