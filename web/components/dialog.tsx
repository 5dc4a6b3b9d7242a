/** A modal dialog that is open for as long as it is rendered. Escape, a click outside and Back all cancel it. */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls.tsx";

export function Dialog(props: { title: string; onCancel(): void; children: ComponentChildren }): VNode {
  const { title, onCancel, children } = props;
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  useLayoutEffect(() => {
    addEventListener("popstate", onCancel);
    return () => removeEventListener("popstate", onCancel);
  }, [onCancel]);

  // The content fills the dialog, so only a press on the backdrop has the dialog itself as its target.
  const pressOutside = ({ target }: Event): unknown => target === element.current && onCancel();
  return (
    <dialog ref={element} aria-label={title} onClose={onCancel} onPointerDown={pressOutside}>
      <div class="stack">
        <h2>{title}</h2>
        {children}
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </dialog>
  );
}
