// A small board on which to tap the cell, or the cells, that a param names.

import { useMemo } from "preact/hooks";
import type { At, Param, Shape } from "puzzle-engine";
import { distance, least, type Point, silhouette } from "../board/geometry";
import { Label } from "../board/Label";
import { layOut } from "../board/layout";
import { Surface } from "../board/Surface";
import { cellKey } from "../state/position";
import { words } from "../words";
import { drafted } from "./drafts";
import { cellsText } from "./text";

export function CellsControl({ param, shapes }: { param: Param; shapes: Shape[] }) {
  const layout = useMemo(() => layOut(shapes, 1.5), [shapes]);
  const { value } = param;
  const [cells, setCells] = drafted<At[]>(
    param.name,
    value && typeof value === "object" && "cells" in value ? value.cells : [],
    cellsText,
  );
  const chosen = new Set(cells.map(cellKey));
  const spotAt = (point: Point) => least(layout.spots, (spot) => distance(spot.point, point));

  function toggle(point: Point) {
    const at = spotAt(point)?.at;
    if (!at) return;
    const others = cells.filter((other) => cellKey(other) !== cellKey(at));
    setCells(param.type === "cell" ? [at] : chosen.has(cellKey(at)) ? others : [...others, at]);
  }

  const describe = (point: Point) => words().cell(spotAt(point)?.at ?? [0, 0, 0], spotAt(point)?.label ?? null);
  return (
    <Surface
      box={layout.box}
      unit={1}
      label={words().param(param)}
      touches={{ targets: layout.spots.map(({ point }) => point), onUp: toggle, describe }}
    >
      {layout.spots.map(({ at, outline, point, label }) => (
        <g key={cellKey(at)} class={chosen.has(cellKey(at)) ? "slot chosen" : "slot"}>
          <path d={silhouette([outline], 0.04, 0.14)} />
          <Label at={point} text={label ?? ""} size={0.36} />
        </g>
      ))}
    </Surface>
  );
}
