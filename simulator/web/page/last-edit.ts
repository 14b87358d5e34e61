// The text that was last typed in the editor, kept in this browser for the next visit.
// Storage may be full or forbidden. The history still holds the edit then, so neither is an error.

const KEY = "tumblebox.last-edit";

export function keepLastEdit(text: string): void {
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // See above.
  }
}

export function lastEdit(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
