// What every page loads. Pages ask for behaviour with data attributes, because inline scripts are forbidden.
import "../styles/index.css";
import { enableControls } from "./controls";
import { enableForms } from "./forms";
import { followPlan, watchStacks } from "./pages";
import { fadeFlash } from "./requests";
import { enableRoleEditor } from "./roles";
import { followStack } from "./stack-page";
import { enableTargetForms, watchRegion } from "./stack-sets";
import { enableTimes } from "./times";

fadeFlash();
enableControls();
enableForms();
enableTargetForms();
enableTimes();
for (const editor of document.querySelectorAll<HTMLElement>("[data-roles]")) enableRoleEditor(editor);

const stack = document.querySelector<HTMLElement>("[data-stack]");
const plan = document.querySelector<HTMLElement>("[data-plan]");
const region = document.querySelector<HTMLElement>("[data-watch]");
if (stack) followStack(stack);
else if (plan) followPlan(plan);
else if (region) watchRegion(region);
else if (document.querySelector("#results[data-refresh]")) watchStacks();
