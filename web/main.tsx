/** The page's entry point. It lists the views, opens the one that the address names, and mounts the page. */

import { render } from "preact";
import { analyseView } from "./analyse/view.tsx";
import { App } from "./app.tsx";
import { courseView } from "./course/view.tsx";
import { gamesView } from "./games/view.tsx";
import { classView } from "./sets/view.tsx";
import { watchForToken } from "./solve/token.ts";
import { startNavigation, type Views } from "./state/navigation.ts";
import { trainView } from "./train/view.tsx";

/** In the order of their tabs. The first is the home view, and a link opens in the first view that takes it. */
const VIEWS: Views = [courseView, trainView, analyseView, gamesView, classView];

watchForToken();
startNavigation(VIEWS);
render(<App views={VIEWS} />, document.getElementById("app") as HTMLElement);
