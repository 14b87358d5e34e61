// Which key of the keyboard is which of the app's, as in the desktop simulator. Keys go by their
// place, so they work in any layout. Tab is left to the browser.

const PLAIN: Record<string, string> = {
  KeyA: "a",
  KeyB: "b",
  KeyX: "x",
  KeyY: "y",
  Digit1: "a",
  Digit2: "b",
  Digit3: "x",
  Digit4: "y",
  Space: "space",
  Enter: "space",
  NumpadEnter: "space",
  KeyE: "up1",
  KeyD: "down1",
  KeyS: "left1",
  KeyF: "right1",
  KeyI: "up2",
  KeyK: "down2",
  KeyJ: "left2",
  KeyL: "right2",
  ArrowUp: "up2",
  ArrowDown: "down2",
  ArrowLeft: "left2",
  ArrowRight: "right2",
};

const JOYSTICK: Record<string, string> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "press",
};

const EDITING: Record<string, string> = { Enter: "\n", Backspace: "\b", Escape: "\x1b" };

/** The name of the app's key, as recordings have it. */
export function appKeyOf({ code, shiftKey }: KeyboardEvent): string | undefined {
  return (shiftKey ? JOYSTICK[code] : undefined) ?? PLAIN[code];
}

/** What the key would type into the app's own adjuster. */
export function characterOf({ key }: KeyboardEvent): string | undefined {
  return key.length === 1 ? key : EDITING[key];
}
