// What holds for every puzzle. The language and the theme are the system's, until a person picks one.

import { computed, signal } from "@preact/signals";
import { loadSettings, type Settings, saveSettings } from "./saved";

const settings = signal(loadSettings());

const darkness = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = signal(darkness.matches);
darkness.addEventListener("change", () => {
  prefersDark.value = darkness.matches;
});

const narrowness = matchMedia("(max-width: 640px)");
export const isNarrow = signal(narrowness.matches);
narrowness.addEventListener("change", () => {
  isNarrow.value = narrowness.matches;
});

export const language = computed(() => settings.value.language ?? (/^zh\b/i.test(navigator.language) ? "zh" : "en"));
export const theme = computed(() => settings.value.theme ?? (prefersDark.value ? "dark" : "light"));
export const marksBreaches = computed(() => settings.value.marksBreaches);

export function changeSettings(change: Partial<Pick<Settings, "language" | "theme" | "marksBreaches">>) {
  settings.value = { ...settings.peek(), ...change };
  saveSettings(change);
}
