import type { Param } from "puzzle-engine";
import { Button } from "../shell/Button";
import { current } from "../state/puzzle";
import { setDate, settingOf } from "../state/source";
import { dayOfYear, isIsoDate, isoDate, isoToday } from "../state/today";
import { work } from "../state/work";
import { words } from "../words";

export function dateOf({ name, value }: Param): Date {
  const set = settingOf(name);
  if (set && isIsoDate(set)) return new Date(`${set}T12:00`);
  return value && typeof value === "object" && "month" in value ? dayOfYear(value.month, value.day) : new Date();
}

export function DateControl({ param }: { param: Param }) {
  const date = dateOf(param);
  // The pieces of a fixed start fit no other day, and nor do those of a challenge, whose file has its date.
  const isForOneDay = work.value.start !== null || param.default !== "today";
  if (isForOneDay && current.value?.puzzle.givens.length)
    return <p class="how date">{current.value.puzzle.dates.join(" · ")}</p>;
  const pick = (iso: string) => setDate(param.name, iso === isoToday.value && param.default === "today" ? null : iso);
  const step = (days: number) => pick(isoDate(new Date(date.getFullYear(), date.getMonth(), date.getDate() + days)));
  return (
    <div class="row centred date">
      <Button icon="previous" label={words().dayBefore} onClick={() => step(-1)} />
      <input
        type="date"
        required
        max="9999-12-31"
        aria-label={words().date}
        value={isoDate(date)}
        onChange={({ currentTarget: { value } }) => value && pick(value)}
      />
      <Button icon="next" label={words().dayAfter} onClick={() => step(1)} />
      <Button disabled={isoDate(date) === isoToday.value} onClick={() => pick(isoToday.value)}>
        {words().today}
      </Button>
    </div>
  );
}
