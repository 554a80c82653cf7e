// What can be asked of the whole puzzle, and taken away from it.

import { useSignal } from "@preact/signals";
import { pairParams } from "../play/PairPlay";
import { Button } from "../shell/Button";
import { Switch } from "../shell/Switch";
import { reveal, TaskStatus } from "../shell/TaskStatus";
import { showDialog } from "../state/navigation";
import { exporting } from "../state/output";
import { built, current, reading } from "../state/puzzle";
import { count, counted, dateParam, hasDistinct, questioning } from "../state/questions";
import { distinct } from "../state/solutions";
import { words } from "../words";
import { NewPuzzle } from "./NewPuzzle";

export function Questions() {
  const [puzzle, each] = [built.value?.puzzle, dateParam.value?.name];
  const isMaking = useSignal(false);
  const disabled = !current.value && (!puzzle || !reading.isRunning.value);
  const ask = (makes: boolean, question?: () => unknown) => {
    isMaking.value = makes;
    question?.();
  };
  return (
    <section class="card questions">
      <h2>{words().ask}</h2>
      <div class="buttons">
        {puzzle?.family !== "linking" && (
          <Button icon="count" disabled={disabled} onClick={() => ask(false, count)}>
            {words().count}
          </Button>
        )}
        {each && (
          <Button icon="year" disabled={disabled} onClick={() => ask(false, () => count({ each }))}>
            {words().wholeYear}
          </Button>
        )}
        {puzzle?.family !== "matrix" && !pairParams.value && (
          <Button icon="new" disabled={disabled} pressed={isMaking.value} onClick={() => ask(!isMaking.value)}>
            {words().newPuzzle}
          </Button>
        )}
      </div>
      {isMaking.value && built.value && <NewPuzzle puzzle={built.value.puzzle} />}
      {hasDistinct.value && <Switch label={words().distinct} state={distinct} />}
      <TaskStatus task={questioning} label={isMaking.value ? words().making : words().counting} />
      {counted.value?.count && (
        <output class="total" ref={reveal}>
          <strong>{words().number(counted.value.count)}</strong>{" "}
          {words()[puzzle?.family === "moves" ? "shortestNoun" : "solutionsNoun"](counted.value.count)}
          {!counted.value.isCurrent && <small>{words().countedEarlier}</small>}
        </output>
      )}
      <div class="buttons keep">
        <Button icon="link" onClick={() => showDialog("share")}>
          {words().share}
        </Button>
        <Button icon="download" onClick={() => showDialog("download")}>
          {words().download}
        </Button>
        <Button icon="print" disabled={disabled || puzzle?.family === "matrix"} onClick={() => showDialog("print")}>
          {words().print}
        </Button>
      </div>
      <TaskStatus task={exporting} label={words().preparing} />
    </section>
  );
}
