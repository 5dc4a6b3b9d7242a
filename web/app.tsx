/** The frame of the page: the tabs, the view that is on show, and the credits. */
import { Fragment, type VNode } from "preact";
import { chooseTab, navigation, type Views } from "./state/navigation.ts";
import { useStore } from "./state/store.ts";

export function App({ views }: { views: Views }): VNode {
  useStore();
  const { shown = views[0], notice } = navigation.get();
  return (
    <>
      <header>
        <h1>Lucena</h1>
        <nav aria-label="Views">
          {views
            .filter(({ hasNoTab }) => !hasNoTab)
            .map((view) => (
              <button key={view.name} type="button" aria-current={view === shown} onClick={() => chooseTab(view)}>
                {view.name}
              </button>
            ))}
        </nav>
      </header>
      <main>
        {notice && (
          <p id="notice" class="failure" role="alert">
            {notice}
          </p>
        )}
        {/* The key gives each view a board of its own, so no arrow or handler of another view is left on it. */}
        <Fragment key={shown.name}>{shown.render(shown.slice.get())}</Fragment>
      </main>
      <footer class="faint">
        Board by chessground, pieces by Colin M.L. Burnett. <a href="openapi.json">The API</a>
      </footer>
    </>
  );
}
