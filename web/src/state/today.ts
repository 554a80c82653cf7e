// The day on this device, and dates as a date picker writes them.

import { computed, signal } from "@preact/signals";

const pad = (number: number, width: number) => String(number).padStart(width, "0");

export const isoDate = (date: Date) =>
  `${pad(date.getFullYear(), 4)}-${pad(date.getMonth() + 1, 2)}-${pad(date.getDate(), 2)}`;

export const isIsoDate = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text);

export const isoToday = signal(isoDate(new Date()));
export const today = computed(() => isoToday.value.split("-").map(Number) as [number, number, number]);

function readClock() {
  isoToday.value = isoDate(new Date());
}

// A page may stay open for days, in sight or in the background, where timers sleep.
document.addEventListener("visibilitychange", readClock);
setInterval(readClock, 30_000);

/** This year's such day or, for 29 February, the next one. */
export function dayOfYear(month: number, day: number): Date {
  const years = Array.from({ length: 9 }, (_, ahead) => new Date(today.value[0] + ahead, month - 1, day));
  return years.find((date) => date.getDate() === day) ?? new Date();
}
