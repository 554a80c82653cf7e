// Every shipped puzzle in its group, after a person's own.

import { useSignal } from "@preact/signals";
import type { Source } from "puzzle-engine";
import { titleOf } from "../shell/about";
import { Button } from "../shell/Button";
import { Dialog, showDialog } from "../shell/Dialog";
import type { Work } from "../state/saved";
import { ownWork } from "../state/shelf";
import { sourceOf } from "../state/source";
import { type Contents, catalog, contentsOfShipped, findShipped, openById, removeWork } from "../state/work";
import { words } from "../words";
import { Thumbnail } from "./Thumbnail";

/** Not today, whose solution a calendar's owner may not want to see. */
const PICTURED_DAY: Source["today"] = [2024, 2, 29];

/** `Yin-Yang`, `yin yang` and `ｙｉｎｙａｎｇ` are one name. */
const simplified = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_'’-]/g, "");

/** A new puzzle's file has the name of its pattern, and then its seed. */
function ownTitle(work: Work): string {
  const [, stem = null, seed] = /^(.+)-(\d+)\.puz$/.exec(work.name) ?? [];
  const pattern = findShipped(stem);
  return pattern
    ? `${words().title(pattern.name, pattern.title)} #${seed}`
    : titleOf(work, findShipped(work.shipped)?.title);
}

function Card({ contents, title, open }: { contents: Contents; title: string; open(): void }) {
  function onClick() {
    showDialog(null);
    open();
    scrollTo({ top: 0 });
  }
  return (
    <button type="button" class="gallery-card" onClick={onClick}>
      <Thumbnail source={sourceOf(contents, PICTURED_DAY)} />
      <span>{title}</span>
    </button>
  );
}

export function Gallery() {
  const [own, wanted] = [useSignal(ownWork()), useSignal("")];
  const matches = (...names: string[]) => names.some((name) => simplified(name).includes(simplified(wanted.value)));
  const shipped = catalog.value.filter(({ name, names, groups }) => matches(name, ...names, ...groups));
  const mine = own.value.filter((work) => matches(work.name, ownTitle(work)));

  function remove(work: Work) {
    if (!confirm(words().confirmDelete(ownTitle(work)))) return;
    removeWork(work.id);
    own.value = ownWork();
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
      {mine.length > 0 && <h3>{words().yours}</h3>}
      <div class="gallery">
        {mine.map((work) => (
          <div key={work.id} class="own">
            <Card contents={work} title={ownTitle(work)} open={() => openById(work.id)} />
            <Button icon="clear" label={words().delete(ownTitle(work))} onClick={() => remove(work)} />
          </div>
        ))}
      </div>
      {[...new Set(shipped.map(({ group }) => group))].map((group) => (
        <section key={group}>
          <h3>{group}</h3>
          <div class="gallery">
            {shipped
              .filter((puzzle) => puzzle.group === group)
              .map(({ name, title }) => (
                <Card
                  key={name}
                  contents={contentsOfShipped(name)}
                  title={words().title(name, title)}
                  open={() => openById(name)}
                />
              ))}
          </div>
        </section>
      ))}
    </Dialog>
  );
}
