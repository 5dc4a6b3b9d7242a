/** The entry point of /embed. It shows one board or exercise, and stores nothing in the browser. */
import { render, type VNode } from "preact";
import { type Link, writeFragment } from "../link.ts";
import { EmbeddedBoard } from "./board.tsx";
import { EmbeddedExercise } from "./exercise.tsx";

function Embed({ link }: { link: Link }): VNode {
  return (
    <>
      <main>{link.fen && !link.goal ? <EmbeddedBoard link={link} /> : <EmbeddedExercise link={link} />}</main>
      <footer>
        <h1>
          <a href={`./${writeFragment(link)}`} target="_blank" rel="noopener">
            Open in Lucena
          </a>
        </h1>
      </footer>
    </>
  );
}

// The service has checked the parameters, and has left them on the element as the fields of a link.
const element = document.getElementById("app") as HTMLElement;
render(<Embed link={JSON.parse(element.dataset.link ?? "{}")} />, element);
