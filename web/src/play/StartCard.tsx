// Fixing the pieces that a booklet's card shows as the start, and letting them go again.

import { Button } from "../shell/Button";
import { complain } from "../state/notices";
import { position } from "../state/position";
import { built, current } from "../state/puzzle";
import { fixStart, releaseStart } from "../state/start";
import { mode, work } from "../state/work";
import { words } from "../words";

export function StartCard() {
  const { start } = work.value;
  // A puzzle with areas has clues for this.
  const canFix = mode.value === "play" && built.value?.board?.tray?.areas.length === 0;
  if (!start && !canFix) return null;
  return (
    <section class="card">
      <h2>{words().start}</h2>
      <p class="muted">{start ? words().startIsFixed(start.placements.length) : words().howToFix}</p>
      <div class="buttons">
        {canFix && (
          <Button
            icon="pin"
            disabled={!current.value || position.value.placements.length === 0}
            onClick={() => fixStart().catch(complain)}
          >
            {words().fixStart}
          </Button>
        )}
        {start && <Button onClick={releaseStart}>{words().releaseStart}</Button>}
      </div>
    </section>
  );
}
