// A game of Lianliankan. The engine deals a board that can be cleared, judges each pair, and gives hints.

import { load } from "puzzle-engine";

const element = (id) => document.getElementById(id);
let game;
let picked;
let fading;

/** A path is its cells, each as a row and a column. */
function showPath(path = []) {
  clearTimeout(fading);
  element("path").setAttribute("points", path.map(([row, column]) => `${column},${row}`).join(" "));
}

function draw(message) {
  const tiles = game.squares.map(({ at, label }) => {
    const tile = Object.assign(document.createElement("button"), { textContent: label, ariaPressed: "false" });
    tile.style.gridArea = `${at[0] + 2} / ${at[1] + 2}`;
    tile.onclick = handler(() => tap(tile, at));
    return tile;
  });
  element("tiles").replaceChildren(...tiles);
  element("status").textContent = message ?? (game.isWon ? "Cleared!" : `${tiles.length} tiles left`);
  picked = undefined;
  showPath();
}

async function tap(tile, at) {
  if (picked === at) return draw();
  tile.ariaPressed = "true";
  const from = picked;
  picked = from ? undefined : at;
  if (!from) return;
  const move = await game.play(from, at);
  if (move.outcome !== "linked") return draw(move.message.replaceAll("`", ""));
  draw();
  showPath(move.path);
  fading = setTimeout(showPath, 300);
}

const actions = {
  async deal() {
    const puzzle = await load("lianliankan-game").generate({ size: [6, 8], level: "easy" });
    game = await puzzle.game();
    draw();
  },
  async hint() {
    const { step, explanation, reason } = await game.hint();
    draw(explanation ?? reason);
    showPath(step.moves[0]);
  },
  undo: () => game.undo().then(() => draw()),
  reshuffle: () => game.reshuffle().then(() => draw()),
};

/** Whatever goes wrong is shown below the board. */
function handler(action) {
  return () => action().catch((error) => element("status").replaceChildren(error.message));
}

for (const [id, action] of Object.entries(actions)) element(id).onclick = handler(action);
element("deal").click();
