import type { ComponentChildren } from "preact";
import type { Problem } from "puzzle-engine";

/** The engine puts names and code between backticks. */
export function WithCode({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

/** The lines after the first are more words, or a picture made of characters. */
export function Explanation({ text }: { text: string }) {
  const [first = "", ...rest] = text.split("\n");
  const Rest = rest.some((line) => /[─│\\#·]/.test(line)) ? "pre" : "p";
  return (
    <>
      <p>
        <WithCode text={first} />
      </p>
      {rest.length > 0 && <Rest class={Rest === "p" ? "deduction" : undefined}>{rest.join("\n")}</Rest>}
    </>
  );
}

/** `children` go beside it, as a button does. */
export function Message({ problem, children }: { problem: Problem; children?: ComponentChildren }) {
  return (
    <div class={`message ${problem.severity}`} role={problem.severity === "error" ? "alert" : "status"}>
      <div>
        <strong>
          <WithCode text={problem.message} />
        </strong>
        {problem.hint && <Explanation text={problem.hint} />}
      </div>
      {children}
    </div>
  );
}
