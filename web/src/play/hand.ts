// The piece that a player holds, and where it would land.

import { computed, useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { At, Piece, Placed, Pose, Source } from "puzzle-engine";
import { distance, least, type Point } from "../board/geometry";
import { byLayer, mostCentral } from "../board/layout";
import type { Scene } from "../board/Picture";
import { withGivens } from "../board/PieceBoard";
import type { Touches } from "../board/Surface";
import { quick } from "../state/lanes";
import { complain } from "../state/notices";
import { advance, cellKey, placedKey, plus, position, without } from "../state/position";
import { words } from "../words";
import { useTracing } from "./tracing";

export type Motion = "turned" | "flipped" | "tipped";
const MOTION_KEYS: Record<string, Motion> = { r: "turned", f: "flipped", t: "tipped" };

interface Held {
  piece: string;
  /** Which of its cells is under the finger, if it was picked up by one. */
  grip?: number;
}

interface Press {
  from: Point;
  lifted: Placed | undefined;
  isDrag: boolean;
  /** If it traces cells: those that were traced before it. */
  tracedBefore?: At[];
}

export type Hand = ReturnType<typeof useHand>;

/** The cell that goes where the player taps: the middle of the lowest layer. */
export function handleOf(pose: Pose): number {
  const handle = mostCentral(byLayer(pose.cells)[0] ?? []);
  return handle ? pose.cells.indexOf(handle) : 0;
}

const shapeOf = (cells: At[]) => cells.map((at) => at.map((along, axis) => along - (cells[0]?.[axis] ?? 0))).join(" ");

export function useHand(source: Source, { board, layout }: Scene) {
  const pieces = board.tray?.pieces ?? [];
  const held = useSignal<Held | null>(null);
  const poses = useSignal(new Map<string, number>());
  const pointer = useSignal<Point | null>(null);
  const doesNotFit = useSignal(false);
  const arrived = useSignal(0);
  const known = useMemo(() => new Map<string, { asked: Promise<unknown>; fits: Placed[] }>(), [source]);
  const press = useRef<Press | "from the tray" | null>(null);

  const onBoard = () => withGivens(board, position.value.placements);
  const left = ({ name, most }: Piece) => (most ?? Infinity) - onBoard().filter(({ piece }) => piece === name).length;
  const poseIndex = (piece: string) => poses.value.get(piece) ?? 0;
  const poseOf = (piece: Piece) => piece.poses[poseIndex(piece.name)] ?? piece.poses[0];
  const heldPiece = () => pieces.find((piece) => piece.name === held.value?.piece && left(piece) > 0);

  const taken = useMemo(() => computed(() => new Set(onBoard().flatMap(({ cells }) => cells.map(cellKey)))), [board]);
  const isTaken = (at: At) => taken.value.has(cellKey(at));

  function canGo({ piece: name, cells }: Placed): boolean {
    return !cells.some(isTaken) && pieces.some((piece) => piece.name === name && left(piece) > 0);
  }
  const tracing = useTracing(source, canGo);

  /** With no piece in hand, a free cell is one of those that the next piece covers. */
  function traceableAt(point: Point) {
    const at = heldPiece() ? undefined : cellAt(point)?.at;
    return at && !isTaken(at) ? at : undefined;
  }

  function fitsOf(piece: string, pose = poseIndex(piece)) {
    const key = `${pose} ${piece}`;
    const entry = known.get(key) ?? { asked: Promise.resolve(), fits: [] };
    if (!known.has(key)) {
      known.set(key, entry);
      entry.asked = quick.ask("fits", { source, piece, pose }).then((fits) => {
        entry.fits = fits;
        arrived.value++;
      }, complain);
    }
    return entry;
  }

  function cellAt(point: Point) {
    const nearest = least(layout.spots, (spot) => distance(spot.point, point));
    return nearest && distance(nearest.point, point) < 0.8 * layout.unit ? nearest : undefined;
  }

  /** Of the free places that cover the cell under the finger, the one that best has the piece's handle there. */
  function landing(point: Point): Placed | undefined {
    const [piece, target] = [heldPiece(), cellAt(point)];
    const pose = piece && poseOf(piece);
    if (!piece || !pose || !target) return undefined;
    const isFree = (placed: Placed) => placed.cells.some((at) => cellKey(at) === cellKey(target.at)) && canGo(placed);
    const grip = held.value?.grip ?? handleOf(pose);
    const miss = ({ cells }: Placed) => distance(layout.find(cells)[grip]?.point ?? point, point);
    return least(fitsOf(piece.name).fits.filter(isFree), miss);
  }

  function hold(piece: string, grip?: number) {
    [held.value, doesNotFit.value] = [{ piece, grip }, false];
    tracing.set([]);
    fitsOf(piece);
  }

  /** A tap in the tray. */
  function pick(piece: Piece, wasHeld: boolean) {
    if (wasHeld) move("turned");
    else hold(piece.name);
  }

  function move(motion: Motion) {
    const piece = heldPiece();
    if (!piece) return;
    poses.value = new Map(poses.value).set(piece.name, poseOf(piece)?.[motion] ?? 0);
    hold(piece.name);
  }

  function lift(point: Point): Placed | undefined {
    const isUnder = (at: At) => cellKey(at) === cellAt(point)?.at.join();
    const placed = onBoard()
      .slice(board.tray?.givens.length)
      .find(({ cells }) => cells.some(isUnder));
    if (!placed) return undefined;
    const isAlike = (pose: Pose) =>
      shapeOf(pose.cells.map(({ at }) => at)) === shapeOf(placed.cells) && `${pose.edges}` === `${placed.edges}`;
    const piece = pieces.find(({ name }) => name === placed.piece);
    // Poses of triangles can differ only in which way the first one points.
    const points = (outline: Point[] = []) =>
      Math.sign(Math.round(10 * ((outline[1]?.[1] ?? 0) - (outline[0]?.[1] ?? 0))));
    const first = points(layout.find(placed.cells)[0]?.outline);
    const pose = piece?.poses.findIndex((it) => isAlike(it) && points(it.cells[0]?.outline) === first) ?? 0;
    poses.value = new Map(poses.value).set(placed.piece, Math.max(pose, 0));
    advance(without(position.value, { placements: [placed] }));
    hold(placed.piece, placed.cells.findIndex(isUnder));
    return placed;
  }

  /** Where the piece in hand landed, if it did. */
  async function drop(point: Point): Promise<Placed | undefined> {
    if (!held.value || !heldPiece() || !cellAt(point)) return undefined;
    await fitsOf(held.value.piece).asked;
    const placed = landing(point);
    doesNotFit.value = !placed;
    if (!placed) return undefined;
    advance(plus(position.value, { placements: [placed] }));
    pointer.value = null;
    if (!heldPiece()) letGo();
    return placed;
  }

  /** A puzzle's only piece is always in hand. */
  function letGo() {
    held.value = pieces.length === 1 && pieces[0] ? { piece: pieces[0].name } : null;
  }

  function putDown() {
    [held.value, doesNotFit.value] = [null, false];
    tracing.set([]);
  }

  /** False if it lands nowhere, or where it was, and so has not been moved at all. */
  async function endDrag(lifted: Placed, point: Point): Promise<boolean> {
    const landed = await drop(point);
    if (!landed) letGo();
    return landed !== undefined && placedKey(landed) !== placedKey(lifted);
  }

  function onKey(key: string, cursor: Point): boolean {
    const [motion, numbered] = [MOTION_KEYS[key.toLowerCase()], pieces[Number(key) - 1]];
    const spare = pieces.filter((piece) => left(piece) > 0);
    if (motion) move(motion);
    else if (key === "Escape") putDown();
    else if (key === "Backspace" || key === "Delete") lift(cursor);
    else if (key.toLowerCase() === "n")
      hold(spare[(spare.indexOf(heldPiece() as Piece) + 1) % spare.length]?.name ?? "");
    else if (!numbered) return false;
    else hold(numbered.name);
    pointer.value = cursor;
    return true;
  }

  const isFar = ({ from }: Press, point: Point) => distance(from, point) > 0.4 * layout.unit;

  const touches: Touches = {
    targets: layout.spots.map(({ point }) => point),
    drags: true,
    onKey,
    describe(point) {
      const spot = cellAt(point);
      const placed = onBoard().find(({ cells }) => cells.some((at) => cellKey(at) === spot?.at.join()));
      return spot ? words().cell(spot.at, placed?.piece ?? spot.label) : "";
    },
    onDown(point, isSecondary) {
      if (isSecondary) return move("turned");
      const traced = traceableAt(point);
      if (traced) {
        press.current = { from: point, lifted: undefined, isDrag: false, tracedBefore: tracing.cells.value };
        return tracing.toggle(traced);
      }
      press.current = { from: point, lifted: lift(point), isDrag: false };
      pointer.value = press.current.lifted ? null : point;
    },
    onMove(point) {
      const started = press.current;
      if (point && started && started !== "from the tray") started.isDrag ||= isFar(started, point);
      pointer.value = point;
      const passed =
        point && started !== "from the tray" && started?.tracedBefore && started.isDrag && traceableAt(point);
      const isNear = point && distance(cellAt(point)?.point ?? point, point) < 0.42 * layout.unit;
      if (passed && isNear && !tracing.has(passed)) tracing.toggle(passed);
    },
    onUp(point) {
      const started = press.current;
      press.current = null;
      if (started === "from the tray") void drop(point);
      else if (started?.tracedBefore) void tracing.settle();
      else if (started?.lifted && (started.isDrag || isFar(started, point))) return endDrag(started.lifted, point);
      else if (started?.lifted) hold(started.lifted.piece);
      else if (started) void drop(point);
      return undefined;
    },
    onCancel() {
      const started = press.current === "from the tray" ? null : press.current;
      if (started?.lifted) letGo();
      if (started?.tracedBefore) tracing.set(started.tracedBefore);
      press.current = null;
    },
  };

  // An undo or a hint may put a piece on the traced cells.
  useEffect(() => {
    if (tracing.cells.value.some(isTaken)) tracing.set([]);
  }, [position.value]);

  useEffect(() => {
    const release = () => {
      press.current = null;
    };
    if (pieces.length === 1 && pieces[0]) hold(pieces[0].name);
    addEventListener("pointerup", release);
    return () => removeEventListener("pointerup", release);
  }, []);

  return {
    touches,
    doesNotFit,
    tracing,
    putDown,
    left,
    poseOf,
    heldPiece,
    pick,
    move,
    carry(piece: string) {
      hold(piece);
      press.current = "from the tray";
    },
    ghost: () => (arrived.value > 0 && pointer.value ? landing(pointer.value) : undefined),
  };
}
