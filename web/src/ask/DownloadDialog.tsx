import type { Subject } from "puzzle-engine";
import { Button } from "../shell/Button";
import { Dialog } from "../shell/Dialog";
import { showDialog } from "../state/navigation";
import { download, extensionOf } from "../state/output";
import { current } from "../state/puzzle";
import { shown } from "../state/solutions";
import { words } from "../words";

export function DownloadDialog() {
  const [puzzle, solution] = [current.value?.puzzle, shown.value?.position];
  const isDrawn = puzzle && puzzle.family !== "matrix";
  const choices: [Subject, string[]][] = [
    ["file", [puzzle?.family === "matrix" ? "dlx" : "puz"]],
    ["unsolved", isDrawn ? ["svg"] : []],
    ["solution", isDrawn && solution ? ["svg", "json"] : []],
    ["export", puzzle?.exports ?? []],
  ];
  function pick(what: Subject, format: string) {
    showDialog(null);
    void download(what, format, solution);
  }
  return (
    <Dialog title={words().download}>
      <div class="downloads">
        {choices.flatMap(([what, formats]) =>
          formats.map((format) => (
            <Button key={what + format} icon="download" onClick={() => pick(what, format)}>
              {words().downloads(what, format)} <small>.{extensionOf(format)}</small>
            </Button>
          )),
        )}
      </div>
    </Dialog>
  );
}
