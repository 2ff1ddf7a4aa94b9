// The editor of a user's roles: narrows the list of environments, and sets the role of all that are shown.

export function enableRoleEditor(editor: HTMLElement): void {
  const filter = editor.querySelector<HTMLInputElement>("[data-role-filter]");
  const heldOnly = editor.querySelector<HTMLInputElement>("[data-role-held]");
  const status = editor.querySelector<HTMLElement>("[data-role-count]");
  if (!filter || !heldOnly || !status) return;
  const rows = [...editor.querySelectorAll<HTMLElement>("[data-search]")];
  const roleOf = (row: HTMLElement) => row.querySelector<HTMLInputElement>(":checked")?.value;
  const shown = () => rows.filter((row) => !row.hidden);

  const count = () => {
    const counts: Record<string, number> = {
      shown: shown().length,
      all: rows.length,
      viewer: rows.filter((row) => roleOf(row) === "viewer").length,
      deployer: rows.filter((row) => roleOf(row) === "deployer").length,
    };
    status.textContent = (status.dataset.roleCount ?? "").replace(/\{(\w+)\}/g, (_, name) => String(counts[name]));
  };
  const narrow = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = (row.dataset.search ?? "").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word)) || (heldOnly.checked && !roleOf(row));
    }
    count();
  };

  filter.addEventListener("input", narrow);
  heldOnly.addEventListener("change", narrow);
  editor.addEventListener("change", count);
  filter.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });
  for (const button of editor.querySelectorAll<HTMLElement>("[data-role-all]")) {
    button.addEventListener("click", () => {
      for (const radio of shown().flatMap((row) => [...row.querySelectorAll<HTMLInputElement>("[type=radio]")])) {
        radio.checked = radio.value === button.dataset.roleAll;
      }
      count();
    });
  }
  narrow();
}
