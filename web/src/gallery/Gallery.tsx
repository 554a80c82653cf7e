// Every shipped puzzle in its group, after a person's own.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Shipped, Source } from "puzzle-engine";
import { shelfTitle } from "../shell/about";
import { Button, FileButton } from "../shell/Button";
import { Dialog } from "../shell/Dialog";
import { Notices } from "../shell/Notices";
import { startDrawing } from "../shell/starters";
import { writeBackup } from "../state/backup";
import { showDialog } from "../state/navigation";
import { openFiles } from "../state/opening";
import { saveFile } from "../state/output";
import type { Work } from "../state/saved";
import { allWork } from "../state/shelf";
import { sourceOf } from "../state/source";
import { isoToday } from "../state/today";
import {
  type Contents,
  catalog,
  contentsOfShipped,
  findShipped,
  isEdited,
  isOwn,
  openById,
  removeWork,
} from "../state/work";
import { words } from "../words";
import { matches } from "./search";
import { Thumbnail } from "./Thumbnail";

/** Not today, whose solution a calendar's owner may not want to see. */
const PICTURED_DAY: Source["today"] = [2024, 2, 29];

interface CardProps {
  id: string;
  contents: Contents;
  title: string;
  badge?: string;
  children?: ComponentChildren;
}

function Card({ id, contents, title, badge, children }: CardProps) {
  function onClick() {
    openById(id);
    showDialog(null);
    scrollTo({ top: 0 });
  }
  return (
    <div class={id === contents.shipped ? "shelved" : "shelved own"}>
      <button type="button" class="gallery-card" onClick={onClick}>
        <Thumbnail source={sourceOf(contents, PICTURED_DAY)} />
        <span>{title}</span>
        {badge && <small class="edited">{badge}</small>}
      </button>
      {children}
    </div>
  );
}

const namesOf = (shipped: Shipped | undefined) =>
  shipped ? [shipped.name, words().title(shipped.name, shipped.title), ...shipped.names, ...shipped.groups] : [];

export function Gallery() {
  const [kept, wanted] = [useSignal(allWork()), useSignal("")];
  const shipped = catalog.value.filter((puzzle) => matches(wanted.value, namesOf(puzzle)));
  const mine = kept.value
    .filter((work) => isOwn(work))
    .filter((work) => matches(wanted.value, [work.name, shelfTitle(work), ...namesOf(findShipped(work.shipped))]))
    .toSorted((a, b) => shelfTitle(a).localeCompare(shelfTitle(b), undefined, { numeric: true }));

  function remove(work: Work, question: string) {
    if (!confirm(question)) return;
    removeWork(work.id);
    kept.value = allWork();
  }

  async function bringBack(files: File[]) {
    await openFiles(files);
    kept.value = allWork();
  }

  function shippedCard({ name, title: own }: Shipped) {
    const [title, edited] = [words().title(name, own), kept.value.find((work) => work.id === name && isEdited(work))];
    return (
      <Card key={name} id={name} contents={contentsOfShipped(name)} title={title} badge={edited && words().edited}>
        {edited && (
          <Button
            icon="undo"
            label={words().restoreShipped(title)}
            onClick={() => remove(edited, words().confirmRestore(title))}
          />
        )}
      </Card>
    );
  }

  return (
    <Dialog title={words().gallery} wide>
      <input
        type="search"
        aria-label={words().search}
        placeholder={words().search}
        onInput={({ currentTarget }) => {
          wanted.value = currentTarget.value;
        }}
      />
      {wanted.value.trim() === "" && (
        <div class="buttons">
          <Button icon="write" onClick={startDrawing}>
            {words().drawToy}
          </Button>
          <Button
            icon="download"
            disabled={kept.value.length === 0}
            onClick={() => saveFile(`puzzles-${isoToday.peek()}.json`, writeBackup())}
          >
            {words().saveAll}
          </Button>
          <FileButton onFiles={bringBack}>{words().bringBack}</FileButton>
        </div>
      )}
      <Notices />
      {mine.length + shipped.length === 0 && (
        <p class="empty" role="status">
          {words().nothingFound(wanted.value.trim())}
        </p>
      )}
      {mine.length > 0 && <h3>{words().yours}</h3>}
      <div class="gallery">
        {mine.map((work) => (
          <Card key={work.id} id={work.id} contents={work} title={shelfTitle(work)}>
            <Button
              icon="clear"
              label={words().delete(shelfTitle(work))}
              onClick={() => remove(work, words().confirmDelete(shelfTitle(work)))}
            />
          </Card>
        ))}
      </div>
      {[...new Set(shipped.map(({ group }) => group))].map((group) => (
        <section key={group}>
          <h3>{group}</h3>
          <div class="gallery">{shipped.filter((puzzle) => puzzle.group === group).map(shippedCard)}</div>
        </section>
      ))}
    </Dialog>
  );
}
