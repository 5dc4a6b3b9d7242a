import { opposite } from "chessops/util";
import { playInAnalysis, resumeAnalysis } from "./analyse/actions.ts";
import { setUpEditor, showEditor } from "./analyse/editor.ts";
import { setUpOpener } from "./analyse/opener.ts";
import { showAnalysis } from "./analyse/view.ts";
import { byId, ignoreStrayClicks, onSubmit } from "./dom.ts";
import { errands } from "./errand.ts";
import { setUpNavigation, showMode } from "./navigation.ts";
import { setUpSharing } from "./share.ts";
import { listeners, session, update } from "./store.ts";
import { playInTraining } from "./train/actions.ts";
import { setUpChoice } from "./train/choice.ts";
import { drawExercise } from "./train/next.ts";
import { progress } from "./train/progress.ts";
import { showProgress } from "./train/progress-view.ts";
import { resumeTraining } from "./train/referee.ts";
import { showTraining } from "./train/view.ts";

const STEP_KEYS: Record<string, string> = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

listeners.change = () => {
  const shown = session();
  showMode(shown);
  if (shown.mode === "train") showTraining(shown);
  else if (shown.mode === "analyse") showAnalysis(shown);
  else showEditor(shown);
};

listeners.arrive = () => {
  if (session().mode === "train") resumeTraining();
  else if (session().mode === "analyse") resumeAnalysis();
};

addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  const typing = (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) && target.value !== "";
  if (!STEP_KEYS[key] || typing || altKey || ctrlKey || metaKey || shiftKey || session().mode !== "analyse") return;
  event.preventDefault();
  byId(`step-${STEP_KEYS[key]}`).click();
});

onSubmit("move-form", () => {
  const input = byId<HTMLInputElement>("move");
  errands.move.attempt(() => {
    (session().mode === "train" ? playInTraining : playInAnalysis)(input.value);
    input.value = "";
  });
});
onSubmit("choice", () => drawExercise(errands.choice));
byId("to-choice").onclick = () => byId("choice").scrollIntoView();
byId("to-opener").onclick = () => {
  byId("paste-form").scrollIntoView({ block: "center" });
  byId<HTMLTextAreaElement>("pasted").select();
};
byId("flip").onclick = () => update({ ...session(), orientation: opposite(session().orientation) });
progress.onChange = showProgress;

ignoreStrayClicks();
setUpChoice();
setUpOpener();
setUpEditor();
setUpSharing();
showProgress();
setUpNavigation();
