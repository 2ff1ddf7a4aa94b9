import { on } from "./dom";
import { connectPage } from "./pages";
import { refresher } from "./requests";

/** Keeps a region up to date: it is fetched again whenever the websocket in its data-watch speaks. */
export function watchRegion(region: HTMLElement): void {
  const { watch = "", refresh = "/" } = region.dataset;
  // Not a reload: after a refused form, that would post it again.
  const loadAgain = () => location.replace(refresh);
  connectPage(() => watch, refresher(region.id), loadAgain);
}

export function enableTargetForms(): void {
  on("click", "[data-tick-all]", tickAll);
  on<HTMLSelectElement>("change", "[data-order] select", swapPlaces);
}

/** Ticks every box of a list or, when all are ticked, none. */
function tickAll(button: HTMLElement): void {
  const boxes = [...(button.closest("fieldset")?.querySelectorAll("input") ?? [])];
  const checked = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = checked;
  button.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The place that held the chosen value takes the one that was given up, so an order never repeats itself. */
function swapPlaces(changed: HTMLSelectElement): void {
  const places = [...(changed.parentElement?.querySelectorAll("select") ?? [])];
  const twin = places.find((place) => place !== changed && place.value === changed.value);
  const givenUp = [...changed.options].find(({ value }) => places.every((place) => place.value !== value));
  if (twin && givenUp) twin.value = givenUp.value;
}
