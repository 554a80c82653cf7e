import { computed } from "@preact/signals";
import { params, problems } from "../state/puzzle";
import { settingOf } from "../state/source";
import { work } from "../state/work";
import { words } from "../words";

/**
 * The puzzle's error, for the views that do not show its text. If a shipped rule fails on what was entered, the engine's
 * advice is for the writer of that rule, so the params that may be at fault are named in its place.
 */
export const refusal = computed(() => {
  const error = problems.value.find(({ severity }) => severity === "error");
  const entered = params.value.filter(({ name }) => settingOf(name) !== undefined);
  const isInShippedText = work.value.text === null && error?.locations[0]?.file === work.value.name;
  if (!error || !isInShippedText || entered.length === 0) return error;
  return { ...error, hint: words().checkEntered(entered.map(words().param)), locations: [] };
});
