// One layer of a paper, with the tool that suits where its clues sit and which labels they have.

import { useMemo } from "preact/hooks";
import { Targets } from "../board/MoveBoard";
import { Surface, type Touches } from "../board/Surface";
import { built, hasError } from "../state/puzzle";
import { words } from "../words";
import { useBrushTool } from "./brush";
import { useChainTool } from "./chains";
import { tapped, useKeypadTool } from "./keypad";
import { PaperPicture, spotsAt } from "./PaperPicture";
import { holdsChains, holdsRooms, isOutside, type Layer, type Paper } from "./papers";
import { useRoomTool } from "./rooms";
import { Marks } from "./Status";
import { boxOf, layerBeyond, spotsOf } from "./slots";

export function toolFor(layer: Layer) {
  if (holdsChains(layer)) return useChainTool;
  if (holdsRooms(layer)) return useRoomTool;
  const isOneKeyEach = layer.keys.length > 0 && layer.keys.every(({ role }) => role === "whole");
  const isBrushed = !layer.isDeclared || (isOneKeyEach && !isOutside(layer) && layer.site !== "regions");
  return isBrushed ? useBrushTool : useKeypadTool;
}

interface Props {
  paper: Paper;
  layer: Layer;
  /** It must be the same for as long as this editor lives, since it is a hook. */
  useTool: ReturnType<typeof toolFor>;
  pick(layer: Layer): void;
}

export function PaperEditor({ paper, layer, useTool, pick }: Props) {
  const board = built.value?.board;
  const spots = useMemo(() => spotsOf(paper, board), [`${paper.size}`, board]);
  const subject = { paper, layer, spots };
  const tool = useTool(subject);
  const otherLayerAt: typeof layerBeyond = (...place) => [layerBeyond(...place)].find((other) => other !== layer);
  // A tap on the clues round the grid goes to them, whichever layer is being edited.
  const touches: Touches = {
    ...tool.touches,
    onDown(point, isSecondary) {
      const other = otherLayerAt(paper, point);
      if (!other) return tool.touches.onDown?.(point, isSecondary);
      pick(other);
      tapped.value = point;
    },
  };
  const isReadable = holdsChains(layer) || layer.labels !== null;
  // A goal may be written as a blank, as Sokoban's is, and would then look like no clue at all.
  const course = hasError() ? null : board?.course;
  const box = boxOf(paper, spots);
  return (
    <>
      <div class="picture">
        <Surface box={box} unit={1} label={words().param(layer.param)} touches={isReadable ? touches : undefined} zooms>
          <rect class="paper" x={box.x} y={box.y} width={box.width} height={box.height} />
          <PaperPicture {...subject} />
          {course && <Targets course={course} layout={{ find: (cells) => spotsAt(spots, cells) }} />}
          <Marks {...subject} />
          {tool.overlay}
        </Surface>
      </div>
      <div class="tools">
        {isReadable && tool.pad}
        <p class="how">{isReadable ? tool.how : words().onlyAsText}</p>
      </div>
    </>
  );
}
