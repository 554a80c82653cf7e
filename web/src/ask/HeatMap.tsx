// The year's counts, a square for each day. Tapping one goes to that day.

import { useEffect, useRef } from "preact/hooks";
import type { Totals } from "puzzle-engine";
import type { Point } from "../board/geometry";
import { ARROWS, nextTowards } from "../board/layout";
import { dateOf } from "../params/DateControl";
import { Button } from "../shell/Button";
import { fileStem, saveFile } from "../state/output";
import { printPicture } from "../state/printing";
import { dateParam } from "../state/questions";
import { setDate } from "../state/source";
import { dayOfYear, isoDate } from "../state/today";
import { words } from "../words";

/** A case's name ends with its month and day, after the weekday if it has one. */
function daysOf({ cases, year }: Totals) {
  return cases.map(([name, count]) => {
    const [month, day] = [Number(name.slice(-5, -3)), Number(name.slice(-2))];
    return { month, day, date: year ? new Date(year, month - 1, day) : dayOfYear(month, day), count: BigInt(count) };
  });
}

/** More impossible days than this are only counted. */
const MOST_DAYS_NAMED = 3;

const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

/** The arrow keys go by where the days lie, which on a phone is the other way round. */
function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  const pointOf = (day: HTMLElement): Point => [day.offsetLeft, day.offsetTop];
  const days = [...(event.currentTarget.parentElement?.querySelectorAll("button") ?? [])];
  const points = days.map(pointOf);
  const next = nextTowards(points, pointOf(event.currentTarget), arrow);
  if (next) days[points.indexOf(next)]?.focus();
}

export function HeatMap({ totals, isCurrent }: { totals: Totals; isCurrent: boolean }) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => section.current?.scrollIntoView({ behavior: "smooth", block: "nearest" }), []);
  const [days, param] = [daysOf(totals), dateParam.value];
  if (!param) return null;
  const possible = days.filter(({ count }) => count > 0n).toSorted((a, b) => Number(a.count - b.count));
  const impossible = days.filter(({ count }) => count === 0n);
  const [fewest, most] = [possible[0], possible.at(-1)];
  const picked = dateOf(param);
  const isInYear = !totals.year || totals.year === picked.getFullYear();
  const pickedDay = days.find(
    ({ month, day }) => isInYear && month === picked.getMonth() + 1 && day === picked.getDate(),
  );
  const name = ({ date }: { date: Date }) => words().day(date);
  const [low = 0n, high = 0n] = [fewest?.count, most?.count];
  const heat = (count: bigint) => Math.sqrt(Math.max(Number(count - low), 0) / (Number(high - low) || 1));
  const summary = [
    fewest && most && words().yearSummary(totals.count ?? "0", name(fewest), `${low}`, name(most), `${high}`),
    impossible.length > MOST_DAYS_NAMED && words().manyImpossibleDays(impossible.length),
    impossible.length > 0 && impossible.length <= MOST_DAYS_NAMED && words().impossibleDays(impossible.map(name)),
    !isCurrent && words().countedEarlier,
  ];
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

  function visit({ date }: { date: Date }) {
    if (param) setDate(param.name, isoDate(date));
    scrollTo({ top: 0, behavior: "smooth" });
  }

  return (
    <section class="card year" ref={section}>
      <header>
        <div>
          <h2>{totals.year ? words().solutionsEachDayOf(totals.year) : words().solutionsEachDay}</h2>
          <p class="muted">{summary.filter(Boolean).join(" ")}</p>
          {totals.year && <p class="muted">{words().howToPickYear}</p>}
        </div>
        <div class="row">
          <Button icon="download" onClick={() => saveFile(`${fileStem()}-year.csv`, totals.text)}>
            CSV
          </Button>
          <Button icon="download" onClick={() => saveFile(`${fileStem()}-year.svg`, totals.svg ?? "")}>
            SVG
          </Button>
          <Button icon="print" label={words().printYear} onClick={() => printPicture(totals.svg ?? "")} />
        </div>
      </header>
      <div class="heat-map">
        {upTo(12).map((month) => (
          <span key={month} style={{ "--month": month + 1, "--day": 1 }}>
            {words().month(new Date(2000, month - 1))}
          </span>
        ))}
        {upTo(31).map((day) => (
          <span key={-day} style={{ "--month": 1, "--day": day + 1 }}>
            {day}
          </span>
        ))}
        {days.map((it) => {
          const isPicked = it === pickedDay;
          const label = `${name(it)}: ${it.count === 0n ? words().impossible : words().number(`${it.count}`)}`;
          return (
            <button
              key={label}
              type="button"
              class={it.count === 0n ? "none" : undefined}
              style={{ "--month": it.month + 1, "--day": it.day + 1, "--heat": `${Math.round(100 * heat(it.count))}%` }}
              title={label}
              aria-label={label}
              aria-pressed={isPicked}
              tabIndex={isPicked || (!pickedDay && it === days[0]) ? 0 : -1}
              onClick={() => visit(it)}
              onKeyDown={moveFocus}
            >
              {it.count < 1000n ? `${it.count}` : compact.format(it.count)}
            </button>
          );
        })}
      </div>
    </section>
  );
}
