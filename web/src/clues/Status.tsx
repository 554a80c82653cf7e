// What the engine makes of the clues so far: in words under the paper, and as marks on it.

import { add, type Point, silhouette, times } from "../board/geometry";
import { Label } from "../board/Label";
import { cellAtPlace } from "../params/text";
import { Button } from "../shell/Button";
import { Message } from "../shell/Message";
import { refusal } from "../shell/refusal";
import { TaskStatus } from "../shell/TaskStatus";
import { plainProblem } from "../state/notices";
import { cellsKey } from "../state/position";
import { current, form, reading } from "../state/puzzle";
import { settingOf } from "../state/source";
import { words } from "../words";
import { askAudit, audit, judging, outlook } from "./outlook";
import { outlinesOf, spotsAt } from "./PaperPicture";
import { holdsChains, isOutside, type Layer, papers, shapeLists } from "./papers";
import { itemsOf, LIST_PITCH, outwards, type Slot, slotsOf } from "./slots";
import type { Subject } from "./tool";
import { textOfLabels } from "./writing";

/** The labels that are not legal, and the one that an error points at if the text is the editor's own. */
function faultsIn(layer: Layer, slots: Slot[]): Slot[] {
  const place = refusal.value?.locations.find(({ file }) => file === layer.param.name);
  const text = layer.labels && !isOutside(layer) ? textOfLabels(layer, layer.labels) : undefined;
  const at = place && text && text === settingOf(layer.param.name) ? cellAtPlace(text, place.start) : undefined;
  return slots.filter(({ row, column, label }) => layer.strays.includes(label ?? "") || `${at}` === `${[row, column]}`);
}

export function Marks({ paper, spots }: Subject) {
  const faults = paper.layers.flatMap((layer) =>
    faultsIn(layer, layer.labels ? slotsOf(paper, layer, spots) : []).map(({ point, label }): [Point, Point] => {
      const length = layer.has_lists ? (itemsOf(label).length - 1) * LIST_PITCH : 0;
      return [point, add(point, times(outwards(paper, layer), length))];
    }),
  );
  const ring = (cells: Parameters<typeof spotsAt>[1], look: string) => (
    <path key={look + cellsKey(cells)} class={look} d={silhouette(outlinesOf(spotsAt(spots, cells)), 0.05, 0.1)} />
  );
  const blamed = outlook.value?.solutions === "none" && !progress() ? outlook.value.blamed : [];
  const { spare = [], differences = [], suggest = [] } = audit.value ?? {};
  return (
    <g class="marks">
      {faults.map(([[x, y], [farX, farY]]) => (
        <rect
          key={`${x} ${y}`}
          class="fault"
          x={Math.min(x, farX) - 0.45}
          y={Math.min(y, farY) - 0.45}
          width={Math.abs(x - farX) + 0.9}
          height={Math.abs(y - farY) + 0.9}
          rx="0.1"
        />
      ))}
      {blamed.filter((cells) => cells.length < spots.length).map((cells) => ring(cells, "fault"))}
      {differences.length > 0 && ring(differences, "unsettled")}
      {spare.map(({ cells }) => ring(cells, "spare"))}
      {suggest.map(({ cells, label }) =>
        spotsAt(spots, cells.length === 1 ? cells : []).map(({ point }) => (
          <Label key={`${point}`} class="suggested" at={point} text={label} size={0.5} />
        )),
      )}
    </g>
  );
}

const blanksIn = ({ labels }: Layer) => labels?.flat().filter((label) => label === null).length ?? 0;
const isBlank = (layer: Layer) =>
  holdsChains(layer) ? layer.chains.length === 0 : blanksIn(layer) === layer.labels?.flat().length;

/** How far the entering has come, if that alone explains why there is no puzzle or no solution yet. */
function progress(): string | undefined {
  const layers = papers.value.flatMap((paper) => paper.layers);
  if (layers.length > 0 && layers.every(isBlank)) return words().noCluesYet;
  if (shapeLists.value.some(({ name }) => settingOf(name) === "[]")) return words().howToDrawPiece;
  const rooms = layers.find((layer) => layer.site === "rooms" && blanksIn(layer) > 0);
  if (refusal.value && rooms && layers.every((layer) => layer === rooms || isBlank(layer))) {
    return words().cellsInNoRoom(blanksIn(rooms));
  }
  const lines = layers.filter(({ has_lists }) => has_lists).reduce((sum, layer) => sum + blanksIn(layer), 0);
  return outlook.value?.solutions === "none" && lines > 0 ? words().linesWithoutClues(lines) : undefined;
}

function Words() {
  const [problem, found] = [refusal.value, outlook.value];
  const soFar = progress();
  if (reading.isSlow.value || reading.problem.value) return <TaskStatus task={reading} label={words().reading} />;
  if (soFar) return <Message problem={plainProblem(soFar, "info")} />;
  if (problem) return <Message problem={problem} />;
  if (judging.isSlow.value || judging.problem.value) return <TaskStatus task={judging} label={words().solving} />;
  if (audit.value) return <Message problem={plainProblem(words().audited, "info", audit.value.words)} />;
  if (!found || !current.value) return <div class="message idle" />;
  if (found.solutions === "none")
    return <Message problem={plainProblem(words().noSolution, "warning", found.reason)} />;
  return (
    <div class={found.solutions === "several" ? "message" : "message good"}>
      <div>
        <strong>{words().solutionsSoFar[found.solutions]}</strong>
      </div>
      {form.value && <Button onClick={askAudit}>{words().audit}</Button>}
    </div>
  );
}

export function Status() {
  return (
    // A long reason scrolls, and the keyboard must be able to scroll it.
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <div class="status" aria-live="polite" tabIndex={0}>
      <Words />
    </div>
  );
}
