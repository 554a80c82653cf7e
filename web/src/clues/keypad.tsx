// Clues that take several keys, such as 12+, 16\7 or the runs of a line: select a place, and spell its label.

import { signal, useSignal } from "@preact/signals";
import type { Key } from "puzzle-engine";
import { type Point, silhouette } from "../board/geometry";
import { Button } from "../shell/Button";
import { cellKey } from "../state/position";
import { words } from "../words";
import { outlinesOf } from "./PaperPicture";
import { isOutside } from "./papers";
import { roomsOf, type Slot, slotAt, slotsOf } from "./slots";
import { faceOf, keyTyped, spelt } from "./spelling";
import type { Subject, Tool } from "./tool";
import { useTyping } from "./typing";
import { latest, relabel } from "./writing";

/** Where the paper was last tapped. It outlives a tool, so that one tap can pick both a layer and its line. */
export const tapped = signal<Point | null>(null);

/** The places that share one clue: the cells of a room, or else each place alone. */
function groupsOf({ paper, layer, spots }: Subject): Slot[][] {
  const slots = slotsOf(paper, layer, spots);
  const rooms = paper.layers.find(({ param }) => param.name === layer.rooms);
  if (!rooms) return slots.map((slot) => [slot]);
  const cells = [...roomsOf(rooms, spots).values()];
  const groupOf = new Map(cells.flatMap((room) => room.map(({ at }) => [cellKey(at), room[0]?.at.join()])));
  const groups = new Map<string, Slot[]>();
  for (const slot of slots) {
    const own = cellKey([slot.row, slot.column, 0]);
    const key = groupOf.get(own) ?? own;
    groups.set(key, [...(groups.get(key) ?? []), slot]);
  }
  return [...groups.values()];
}

function Selection({ paper, layer, spots, group }: Subject & { group: Slot[] }) {
  const [first] = group;
  if (!first) return null;
  if (layer.site === "vertices" || layer.site === "points") {
    return <circle class="selection" cx={first.point[0]} cy={first.point[1]} r="0.34" />;
  }
  const isSelected = (row: number, column: number) => {
    if (isOutside(layer)) return (layer.site === "rows" ? row : column) === first.column;
    return group.some((slot) => slot.row * paper.size[1] + slot.column === row * paper.size[1] + column);
  };
  const cells = spots.filter(({ at }) => isSelected(at[0], at[1]));
  return <path class="selection" d={silhouette(outlinesOf(cells), 0.04, 0.1)} />;
}

export function useKeypadTool(subject: Subject): Tool {
  const { paper, layer } = subject;
  const groups = groupsOf(subject);
  const slots = groups.flat();
  const groupAt = (point: Point | null) => {
    const slot = point && slotAt(layer, slots, point);
    return (slot && groups.find((group) => group.includes(slot))) || groups[0] || [];
  };
  const [group, typing] = [groupAt(tapped.value), useTyping()];
  const labelOf = (places: Slot[]) =>
    places.map(({ row, column }) => latest(layer)?.labels?.[row]?.[column]).find(Boolean) ?? "";
  const placeOf = (places: Slot[]) => `${places[0]?.point}`;

  // The first key in a place replaces its label, and the others add to it. A list is stored without its last comma.
  const begun = useSignal<{ place: string; text: string } | null>(null);
  const stored = (text: string) => (layer.has_lists ? text.split(",").filter(Boolean).join(",") : text.trim());
  function textSoFar(): string | null {
    const now = groupAt(tapped.value);
    const isCurrent = begun.value?.place === placeOf(now) && stored(begun.value.text) === labelOf(now);
    return isCurrent ? (begun.value?.text ?? null) : null;
  }

  function write(text: string) {
    const now = groupAt(tapped.value);
    const home = now.find(({ label }) => label) ?? now[0];
    begun.value = { place: placeOf(now), text };
    relabel(paper, layer, (old, row, column) => {
      const slot = now.find((it) => it.row === row && it.column === column);
      if (!slot) return old;
      return slot === home ? stored(text) || null : null;
    });
  }

  function select(point: Point | undefined) {
    [tapped.value, begun.value] = [point ?? null, null];
    typing.end();
  }

  const present = () => textSoFar() ?? labelOf(groupAt(tapped.value));
  /** A sign can be added to a number that is there already. */
  function press(key: Key) {
    const addsToIt = key.role === "ending" || (key.role === "joint" && key.label === ",");
    write(spelt(layer.keys, addsToIt ? present() : (textSoFar() ?? ""), key));
  }
  const rubOut = () => write([...present()].slice(0, -1).join(""));
  const next = () => select(groups[(groups.indexOf(groupAt(tapped.value)) + 1) % groups.length]?.[0]?.point);

  function onKey(character: string): boolean {
    const isComma = character === " " && layer.has_lists;
    if (character === "Backspace") rubOut();
    else if (character === "Delete" || character === ".") write("");
    else if (character === "Enter") next();
    else if ([...character].length > 1) return false;
    else {
      const texts = isComma ? [","] : typing.add(character, placeOf(groupAt(tapped.value)));
      const key = texts.map((text) => keyTyped(layer.keys, text)).find(Boolean);
      if (key) press(key);
      else if (character !== " ") write((textSoFar() ?? "") + character);
    }
    return true;
  }

  const nameOf = ([slot]: Slot[]) =>
    layer.site === "rows" || layer.site === "columns"
      ? words().gridLine(layer.site, (slot?.column ?? 0) + 1)
      : words().cell([slot?.row ?? 0, slot?.column ?? 0, 0], null);
  const keyName = (label: string) => (label === "," && layer.has_lists ? words().gap : label);
  return {
    how: layer.has_lists ? words().howToSpellLists : words().howToSpell,
    overlay: <Selection {...subject} group={group} />,
    pad: (
      <>
        <div class="row spelling">
          <label>
            <span>{nameOf(group)}</span>
            <input
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              value={layer.has_lists ? present().replaceAll(",", " ") : present()}
              onInput={({ currentTarget: { value } }) => write(layer.has_lists ? value.replace(/[\s，]/g, ",") : value)}
              onKeyDown={({ key }) => key === "Enter" && next()}
            />
          </label>
          <Button icon="erase" label={words().erase} onClick={rubOut} />
          <Button icon="next" label={words().nextPlace} primary onClick={next} />
        </div>
        <div class="pad">
          {layer.keys.map((key) => (
            <button
              key={key.label}
              type="button"
              class="key"
              aria-label={keyName(key.label)}
              onClick={() => press(key)}
            >
              {key.label === "," && layer.has_lists ? "␣" : key.label === "#" ? "■" : faceOf(layer.keys, key.label)}
            </button>
          ))}
        </div>
      </>
    ),
    touches: {
      targets: slots.map(({ point }) => point),
      cursor: slotAt(layer, group, tapped.value ?? [0, 0])?.point,
      takesEnter: true,
      onKey,
      onCursor: select,
      onUp: select,
      describe: (point) => `${nameOf(groupAt(point))} ${labelOf(groupAt(point))}`,
    },
  };
}
