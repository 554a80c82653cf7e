import { DownloadDialog } from "../ask/DownloadDialog";
import { HeatMap } from "../ask/HeatMap";
import { PrintDialog } from "../ask/Printing";
import { Questions } from "../ask/Questions";
import { Gallery } from "../gallery/Gallery";
import { ParamsCard } from "../params/ParamsCard";
import { Aids } from "../play/Aids";
import { hasNoGrid } from "../play/Singles";
import { StartCard } from "../play/StartCard";
import { dialog } from "../state/navigation";
import { unconfirmed, undecided } from "../state/opening";
import { about, built } from "../state/puzzle";
import { printout, year } from "../state/questions";
import { mode, work } from "../state/work";
import { words } from "../words";
import { rulesOf } from "./about";
import { Dialog } from "./Dialog";
import { isDragging } from "./drops";
import { Header } from "./Header";
import { WithCode } from "./Message";
import { dismissOldNotices, Notices, NotSaved } from "./Notices";
import { BoardDialog, ChoiceDialog, OpenDialog } from "./OpenDialog";
import { RenameDialog } from "./RenameDialog";
import { ShareDialog } from "./ShareDialog";
import { Stage } from "./Stage";

const DIALOGS = {
  gallery: Gallery,
  open: OpenDialog,
  download: DownloadDialog,
  share: ShareDialog,
  print: PrintDialog,
  rename: RenameDialog,
};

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
      <main class={`mode-${mode.value}`} onPointerUpCapture={dismissOldNotices} onKeyDownCapture={dismissOldNotices}>
        <Stage />
        <aside>
          <Rules />
          <StartCard />
          <Aids />
          <ParamsCard />
          <Questions key={work.value.id} />
        </aside>
        {year.value && <HeatMap {...year.value} />}
      </main>
      <footer>{words().footer}</footer>
      {dialog.value !== "open" && dialog.value !== "gallery" && <Notices />}
      <Dialogs />
      {isDragging.value && <div class="dropping">{words().dropHere}</div>}
    </>
  );
}
