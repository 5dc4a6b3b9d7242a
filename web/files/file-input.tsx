/** The two ways to give the page a file: a button that opens the browser's chooser, and dropping it on the page. */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/controls.tsx";

interface FileInputProps {
  id: string;
  class?: string;
  onFile(file: File): void;
  children: ComponentChildren;
}

/** While the button is on show, a file that is dropped anywhere on the page goes to it. */
export function FileInput({ id, onFile, ...button }: FileInputProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const takeFile = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The browser would otherwise leave the page to show the file.
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (file && event.type === "drop") onFile(file);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, takeFile, { signal: listening.signal });
    return () => listening.abort();
  }, [onFile]);
  const choose = (chooser: HTMLInputElement): void => {
    const file = chooser.files?.[0];
    // Otherwise choosing the same file again would not count as a change.
    chooser.value = "";
    if (file) onFile(file);
  };
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input id={id} ref={input} type="file" hidden onChange={({ currentTarget }) => choose(currentTarget)} />
    </>
  );
}
