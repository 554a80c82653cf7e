import type { Param } from "puzzle-engine";
import { setParam, settingOf } from "../state/source";
import { words } from "../words";

/** A param as the command line takes it, for what tapping cannot say. */
export function AsText({ param, open }: { param: Param; open: boolean }) {
  return (
    <details open={open}>
      <summary>{words().asText}</summary>
      <textarea
        rows={8}
        spellcheck={false}
        aria-label={words().asText}
        value={settingOf(param.name) ?? param.default ?? ""}
        onInput={({ currentTarget: { value } }) => setParam(param.name, value, value)}
      />
    </details>
  );
}
