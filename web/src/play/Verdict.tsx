// A hint or a check in words.

import type { Hint } from "../engine/protocol";
import { Button } from "../shell/Button";
import { Explanation, WithCode } from "../shell/Message";
import { advice, allMoves, askAdvice, takeAdvice } from "../state/advice";
import { isStarted } from "../state/position";
import { words } from "../words";

function hintText({ advice, step: { placements, entries, moves } }: Hint): string {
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
  if (hint.advice === "hopeless") return isStarted.value ? words().deadEnd : words().noSolution;
  if (isShown) return hint.advice === "open" ? words().nothingForced : hintText(hint);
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

export function Verdict() {
  if (allMoves.value) return <MoveCount hint={allMoves.value} />;
  if (!advice.value) return null;
  const { hint, isShown } = advice.value;
  const isBad = hint.advice === "take_back" || hint.advice === "hopeless";
  const rules = isShown ? [...new Set(hint.because.map(({ rule }) => rule))] : [];
  return (
    <div class={`message ${isBad ? "warning" : "good"}`}>
      <div>
        <strong>{verdictText(hint, isShown)}</strong>
        {isShown && hint.level && hint.level !== "easy" && <small> {words().stepLevels[hint.level]}</small>}
        {rules.map((rule) => (
          <q key={rule} class={hint.step.moves.length > 0 ? "held-back-pair" : undefined}>
            <WithCode text={rule} />
          </q>
        ))}
        {hint.advice === "hopeless" && hint.reason && rules.length === 0 && <Explanation text={hint.reason} />}
      </div>
      {isShown && (hint.advice === "next" || hint.advice === "take_back") && (
        <Button onClick={takeAdvice}>{words().doIt}</Button>
      )}
      {!isShown && hint.advice === "take_back" && <Button onClick={() => askAdvice(true)}>{words().showMe}</Button>}
    </div>
  );
}
