/** The buttons that save the progress to a file and load it again. */
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted } from "../../lib/wording.ts";
import { messageOf } from "../failure.ts";
import { loadProgress, progressFile } from "../state/progress-file.ts";
import { isPersistent } from "../state/storage.ts";
import { Button } from "./controls.tsx";
import { reveal } from "./layout.tsx";

function save(): void {
  const file = progressFile();
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // Some browsers start to read the file only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function ProgressFile(): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [report, setReport] = useState<{ text: string; failed?: boolean }>();
  const load = async (chooser: HTMLInputElement): Promise<void> => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    try {
      const count = await loadProgress(file);
      const text = count ? `${counted(count, "record")} added or brought up to date.` : "It holds nothing new.";
      setReport({ text: `The file is loaded. ${text}` });
    } catch (error) {
      setReport({ text: `${messageOf(error)} Your progress is unchanged.`, failed: true });
    }
    // The same file can then be chosen again.
    chooser.value = "";
  };
  return (
    <>
      {!isPersistent() && (
        <p id="not-kept" class="faint">
          This browser is not keeping your progress, so save it to a file before you leave the page.
        </p>
      )}
      <div class="row even">
        <Button onClick={save}>Save to a file</Button>
        <Button onClick={() => input.current?.click()}>Load a file</Button>
      </div>
      <input id="progress-file" ref={input} type="file" hidden onChange={({ currentTarget }) => load(currentTarget)} />
      <div id="progress-report" role="status">
        {report && (
          <p key={report.text} class={report.failed ? "failure" : "faint"} ref={reveal}>
            {report.text}
          </p>
        )}
      </div>
    </>
  );
}
