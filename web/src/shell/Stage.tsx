// The puzzle's title, and the view of it that a person has picked.

import { SolutionView } from "../ask/SolutionView";
import { CluesView } from "../clues/CluesView";
import { clueParams } from "../clues/papers";
import { WriteView } from "../editor/WriteView";
import { DateControl } from "../params/DateControl";
import { isPairUnchosen, PairPlay, pairParams } from "../play/PairPlay";
import { PlayView } from "../play/PlayView";
import { showDialog } from "../state/navigation";
import { knownPosition } from "../state/position";
import { built, hasError, reading } from "../state/puzzle";
import { dateParam } from "../state/questions";
import { MODES, type Mode } from "../state/saved";
import { mode as openMode, showView, work } from "../state/work";
import { words } from "../words";
import { titleOf } from "./about";
import { Button } from "./Button";
import { Message } from "./Message";
import { refusal } from "./refusal";
import { TaskStatus } from "./TaskStatus";
import { UndoButtons } from "./UndoButtons";

function Tabs({ modes, mode }: { modes: Mode[]; mode: Mode }) {
  return (
    <nav class="tabs" aria-label={words().views}>
      {modes.map((other) => (
        <button key={other} type="button" aria-pressed={other === mode} onClick={() => showView(other)}>
          {words().modes[other]}
        </button>
      ))}
    </nav>
  );
}

function Errors() {
  const error = refusal.value;
  if (!error) return null;
  const isInText = error.locations.some(({ file }) => file === work.value.name);
  return (
    <Message problem={error}>{isInText && <Button onClick={() => showView("write")}>{words().showMe}</Button>}</Message>
  );
}

function View({ mode }: { mode: Mode }) {
  if (mode === "write") return <WriteView key={work.value.id} />;
  if (mode === "clues") return <CluesView key={work.value.id} />;
  if (hasError()) return null;
  if (!built.value || (mode === "play" && !knownPosition.value)) return <div class="picture waiting" />;
  const { source, puzzle, board, key } = built.value;
  if (board && pairParams.value && (mode === "play" || isPairUnchosen()))
    return <PairPlay key={work.value.id} source={source} board={board} pair={pairParams.value} />;
  if (mode === "solution") return <SolutionView key={work.value.id} {...{ source, puzzle, board }} />;
  if (board?.cells.length || board?.sheet) return <PlayView key={key} source={source} board={board} />;
  return (
    <div class="empty">
      <p>{board ? words().nothingToPlay : words().tooLarge}</p>
      <Button primary onClick={() => showView("solution")}>
        {words().solve}
      </Button>
    </div>
  );
}

export function Stage() {
  const hasClues = clueParams.value.length > 0;
  const mode = openMode.value;
  const modes = MODES.filter((other) => other !== "clues" || hasClues || mode === "clues");
  // Play has these buttons under its board, and a solution is only looked at.
  const needsUndo = mode === "clues" || mode === "write" || hasError() || (mode === "play" && pairParams.value);
  // Above a board, a slow reading's bar would move it under the finger. The Clues view keeps a place for the bar.
  const hasBoard = mode !== "write" && built.value !== null && !hasError();
  const status = mode !== "clues" && <TaskStatus task={reading} label={words().reading} />;
  return (
    <section class="card stage">
      <header>
        <div class="title">
          <h1>{titleOf(work.value, built.value?.puzzle.title)}</h1>
          <Button icon="write" label={words().rename} onClick={() => showDialog("rename")} />
        </div>
        {needsUndo && (
          <div class="row history">
            <UndoButtons />
          </div>
        )}
        <Tabs modes={modes} mode={mode} />
      </header>
      {dateParam.value && <DateControl param={dateParam.value} />}
      {!hasBoard && status}
      {mode !== "write" && mode !== "clues" && <Errors />}
      <View mode={mode} />
      {hasBoard && status}
    </section>
  );
}
