// Finding and making elements. Nothing on this page is built from markup, so text stays text.

export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export const element = (id: string) => find(id, HTMLElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function onClick(id: string, act: () => void): void {
  element(id).addEventListener("click", act);
}

/** Leaves the same text alone, so that a screen reader does not say it again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function setPressed(button: HTMLElement, pressed: boolean): void {
  if (button.getAttribute("aria-pressed") !== String(pressed)) {
    button.setAttribute("aria-pressed", String(pressed));
  }
}
