import { Switch } from "../shell/Switch";
import { built } from "../state/puzzle";
import { changeSettings, marksBreaches } from "../state/settings";
import { mode } from "../state/work";
import { words } from "../words";

const breachesWanted = {
  get value() {
    return marksBreaches.value;
  },
  set value(isWanted: boolean) {
    changeSettings({ marksBreaches: isWanted });
  },
};

/** The help that a player can switch off. */
export function Aids() {
  if (mode.value !== "play" || !built.value?.board?.sheet) return null;
  return (
    <section class="card">
      <Switch label={words().markBreaches} state={breachesWanted} />
    </section>
  );
}
