// The side panel's tabs, which the arrow keys go through.

import { element } from "./dom.ts";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

export function selectTab(id: string): void {
  for (const tab of tabs) {
    const isSelected = tab.id === id;
    tab.setAttribute("aria-selected", String(isSelected));
    tab.tabIndex = isSelected ? 0 : -1;
    element(tab.getAttribute("aria-controls") ?? "").hidden = !isSelected;
  }
}

for (const [index, tab] of tabs.entries()) {
  const moves: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowRight: (index + 1) % tabs.length,
    Home: 0,
    End: -1,
  };
  tab.addEventListener("click", () => selectTab(tab.id));
  tab.addEventListener("keydown", (event) => {
    const move = moves[event.key];
    const next = move === undefined || event.altKey ? undefined : tabs.at(move);
    if (!next) return;
    event.preventDefault();
    selectTab(next.id);
    next.focus();
  });
}
