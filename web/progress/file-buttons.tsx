/** The buttons that save the progress to a file and load it again. */
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted } from "../../lib/wording.ts";
import { Button } from "../components/controls.tsx";
import { reveal } from "../components/layout.tsx";
import { messageOf } from "../failure.ts";
import { download } from "../files/download.ts";
import { isPersistent } from "../state/storage.ts";
import { loadProgress, progressFile } from "./file.ts";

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
        <Button onClick={() => download(progressFile())}>Save to a file</Button>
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
