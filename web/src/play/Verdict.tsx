// A hint or a check in words.

import type { ComponentChildren } from "preact";
import type { Hint } from "puzzle-engine";
import { Button } from "../shell/Button";
import { Explanation, WithCode } from "../shell/Message";
import { advice, allMoves, askAdvice, takeAdvice } from "../state/advice";
import { quick } from "../state/lanes";
import { complain } from "../state/notices";
import { advance, position } from "../state/position";
import { built, currentSource } from "../state/puzzle";
import { words } from "../words";
import { askStage, deductionsOf, type Frame, frame, frameIndex, frames, nudge, showFrame } from "./stages";

const withNames = (sentence = "") =>
  words().naming(sentence, built.value?.puzzle.unknowns.map(({ name }) => name) ?? []);

function hintText({ advice, explanation, step: { placements, entries, moves, steps } }: Hint): string {
  if (steps) {
    const named = steps.flatMap(({ name = "", piece = "" }) => [name, piece]);
    return words().naming(explanation?.split("\n")[0] ?? "", named);
  }
  const names = placements.map(({ piece }) => piece);
  if (advice === "take_back") return names.length > 0 ? words().takeBack(names) : words().eraseMarked(entries.length);
  if (moves.length > 0) return words().linkThese;
  const singles = entries
    .filter(({ cells }) => cells.length === 0)
    .map(({ unknown, value }) => `${words().unknown(unknown)} = ${value}`);
  return names.length > 0 ? words().placeThis(names) : words().writeThese(singles);
}

function verdictText(hint: Hint, isShown: boolean): string {
  if (hint.advice === "finished") return words().solved;
  if (hint.advice === "hopeless") {
    // Where the clues are at fault, the player is not.
    return position.value.moves.length > 0 || position.value.steps?.length ? words().deadEnd : words().noSolution;
  }
  if (isShown) return hint.advice === "open" ? words().nothingForced : hintText(hint);
  if (hint.moves_left !== null) return words().movesLeft(hint.moves_left);
  return hint.advice === "take_back" ? words().mistake : words().onTrack(hint.remaining);
}

function MoveCount({ hint: { moves } }: { hint: Hint }) {
  const winning = moves.filter(({ winnable }) => winnable).length;
  return (
    <p class={`message ${winning > 0 ? "good" : "warning"}`}>
      <strong>{words().legalMoves(moves.length, winning)}</strong>
    </p>
  );
}

function Nudge({ reasoning, stage }: NonNullable<typeof nudge.value>) {
  return (
    <div class="message good">
      <div>
        <strong>{withNames(reasoning.look)}</strong>
        {stage === "technique" && <p class="technique">{reasoning.technique}</p>}
      </div>
      {stage === "look" ? (
        <Button onClick={() => askStage("technique")}>{words().whichTechnique}</Button>
      ) : (
        <Button onClick={() => askAdvice(true)}>{words().showMe}</Button>
      )}
    </div>
  );
}

function StepByStep({ text, deduction, isConclusion }: Frame) {
  const index = frameIndex.value;
  return (
    <div class="message good step-by-step">
      <div>
        <strong>{words().stepOf(index + 1, frames.value.length)}</strong>{" "}
        {isConclusion && <small>{deduction.technique}</small>}
        <Scrolling key={index}>
          <p>{withNames(text)}</p>
        </Scrolling>
      </div>
      <span class="choices">
        <Button icon="previous" label={words().previousStep} onClick={() => showFrame(index - 1)} />
        <Button icon="next" label={words().nextStep} primary onClick={() => showFrame(index + 1)} />
      </span>
    </div>
  );
}

function Scrolling({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long reason scrolls, which the keyboard must be able to do
    <div class="reasons" tabIndex={0}>
      {children}
    </div>
  );
}

/** What the engine has to say of a hint, beyond what is marked on the board. */
function Reasons({ hint }: { hint: Hint }) {
  const deductions = deductionsOf(hint);
  if (hint.advice === "hopeless") return hint.reason ? <Explanation text={hint.reason} /> : null;
  if (hint.moves_left !== null) return <p class="deduction">{hint.explanation?.split("\n")[1]}</p>;
  if (hint.advice === "take_back") {
    // Its first line says in words what is marked in red.
    return <p class="deduction">{withNames(hint.explanation?.split("\n").slice(1).join("\n"))}</p>;
  }
  const rules = deductions.length > 0 ? [] : [...new Set(hint.because.map(({ rule }) => rule))];
  return (
    <>
      {deductions.map(({ technique, explanation }) => (
        <div key={explanation}>
          <p class="technique">{technique}</p>
          <p class="deduction">{withNames(explanation)}</p>
        </div>
      ))}
      {rules.map((rule) => (
        <q key={rule} class={hint.step.moves.length > 0 ? "held-back-pair" : undefined}>
          <WithCode text={rule} />
        </q>
      ))}
    </>
  );
}

/** Only the engine knows which steps make one move. */
async function undoMoves(moves: number) {
  const [source, played] = [currentSource.peek(), position.peek()];
  if (!source || !played.steps) return advance({ ...played, moves: played.moves.slice(0, -moves) });
  const steps = (await quick.ask("view", { source, position: played })).playing?.steps ?? [];
  const lastKept = (steps.at(-1)?.number ?? 0) - moves;
  if (played === position.peek()) advance({ ...played, steps: steps.filter(({ number = 0 }) => number <= lastKept) });
}

export function Verdict() {
  if (allMoves.value) return <MoveCount hint={allMoves.value} />;
  if (!advice.value) return null;
  if (nudge.value) return <Nudge {...nudge.value} />;
  if (frame.value) return <StepByStep {...frame.value} />;
  const { hint, isShown } = advice.value;
  const { undo } = hint;
  const isBad = hint.advice === "take_back" || hint.advice === "hopeless";
  const hasMore = hint.advice === "take_back" || hint.suspects.length > 0;
  return (
    <div class={`message ${isBad ? "warning" : "good"}`}>
      <div>
        <strong>{verdictText(hint, isShown)}</strong>
        {isShown && hint.level && hint.level !== "easy" && <small> {words().stepLevels[hint.level]}</small>}
        {(isShown || (isBad && !hasMore)) && (
          <Scrolling>
            <Reasons hint={hint} />
          </Scrolling>
        )}
      </div>
      {isShown && (hint.advice === "next" || hint.advice === "take_back") && (
        <span class="choices">
          {frames.value.length > 1 && <Button onClick={() => showFrame(0)}>{words().stepByStep}</Button>}
          <Button onClick={takeAdvice}>{words().doIt}</Button>
        </span>
      )}
      {undo !== null && <Button onClick={() => undoMoves(undo).catch(complain)}>{words().undoMoves(undo)}</Button>}
      {!isShown && hasMore && <Button onClick={() => askAdvice(true)}>{words().showMe}</Button>}
    </div>
  );
}
