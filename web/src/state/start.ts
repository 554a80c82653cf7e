// Fixing placed pieces as the start of the puzzle, as a booklet's card does.

import { dateOf } from "../params/DateControl";
import { edit } from "./edits";
import { quick } from "./lanes";
import { plus, position, positionsWith } from "./position";
import { current } from "./puzzle";
import { dateParam } from "./questions";
import { isoDate, isoToday } from "./today";
import { work } from "./work";

export async function fixStart() {
  const [asked, played] = [current.peek(), position.peek()];
  if (!asked) return;
  const statement = await quick.ask("give", { source: asked.source, position: played });
  if (asked !== current.peek() || played !== position.peek()) return;
  const { placements = [], statements = "" } = work.peek().start ?? {};
  // The pieces fit only this day, so its date must neither move on at midnight nor lapse.
  const date = dateParam.peek();
  const dated = date && { params: { ...work.peek().params, [date.name]: isoDate(dateOf(date)) }, datedOn: null };
  edit({
    ...dated,
    start: { placements: [...placements, ...played.placements], statements: statements + statement },
    positions: positionsWith({ ...played, placements: [] }, ""),
  });
}

/** The pieces stay where they are, and are the player's again. */
export function releaseStart() {
  const placements = work.peek().start?.placements;
  const positions = positionsWith(plus(position.peek(), { placements }), "");
  edit({ start: null, positions, datedOn: dateParam.peek() ? isoToday.peek() : work.peek().datedOn });
}
