/** A text box for playing a move from the keyboard. A move that is refused stays typed, with the reason. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../failure.ts";
import { Form } from "./controls.tsx";
import { reveal } from "./layout.tsx";

interface MoveInputProps {
  /** The position on the board. A refusal is shown only while it stays the same. */
  fen: string;
  /** Throws to refuse the move. */
  onMove(written: string): void;
}

export function MoveInput({ fen, onMove }: MoveInputProps): VNode {
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState<{ fen: string; message: string }>();
  const submit = (): void => {
    try {
      onMove(text);
      setText("");
      setRefusal(undefined);
    } catch (error) {
      setRefusal({ fen, message: messageOf(error) });
    }
  };
  return (
    <Form class="stack" onSubmit={submit}>
      <div class="row">
        <input
          id="move"
          aria-label="Type a move"
          placeholder="Type a move: Kd5"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <button type="submit">Play</button>
      </div>
      <div id="move-refusal">
        {refusal?.fen === fen && (
          <p class="failure" role="alert" ref={reveal}>
            {refusal.message}
          </p>
        )}
      </div>
    </Form>
  );
}
