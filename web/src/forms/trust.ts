import { fetchFragment, reportFailure } from "../console/requests";

/** Trusts an environment from the deploy form, which keeps all that was typed into it. */
export async function grantTrust(form: HTMLFormElement, event: Event): Promise<void> {
  event.preventDefault();
  const id = CSS.escape(form.closest<HTMLElement>("[data-trusts]")?.dataset.trusts ?? "");
  try {
    await fetchFragment(form.action, { method: "POST", body: new FormData(form) });
  } catch {
    reportFailure();
    return;
  } finally {
    form.removeAttribute("aria-busy");
    form.closest("dialog")?.close();
  }
  for (const outdated of document.querySelectorAll(`[data-until-trusted="${id}"]`)) outdated.remove();
  for (const news of document.querySelectorAll<HTMLElement>(`[data-once-trusted="${id}"]`)) news.hidden = false;
  // The button that had the focus is gone.
  document.querySelector<HTMLElement>(`input[value="${id}"], form[data-environment="${id}"] .input`)?.focus();
}
