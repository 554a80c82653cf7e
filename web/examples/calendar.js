// Today's calendar, solved. Any other day can be picked, and each of its solutions shown in turn.

import { load } from "puzzle-engine";

const [field, button, board, status] = ["input", "button", "#board", "[role=status]"].map((selector) =>
  document.querySelector(selector),
);
let controller;

/** @param {Date | string} date */
async function show(date) {
  // What is still being worked out for another day is of no more use.
  controller?.abort();
  controller = new AbortController();
  const call = { signal: controller.signal };

  const puzzle = load("calendar", { date });
  const count = await puzzle.count(call);
  let number = 0;
  while (count > 0n) {
    for await (const solution of puzzle.solutions(call)) {
      board.innerHTML = await puzzle.svg(solution, call);
      status.textContent = `Solution ${(number++ % Number(count)) + 1} of ${count}`;
      await new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
    }
  }
}

/** @param {Error} error */
function complain(error) {
  if (error.name !== "AbortError") status.textContent = error.message;
}

// Swedes write dates as the field takes them.
field.value = new Date().toLocaleDateString("sv");
field.onchange = () => field.value && show(field.value).catch(complain);
show(new Date()).catch(complain);
