// The address bar and the history. The module reads and writes what is in a link.

/** Browsers limit how often the address may change: Safari to 100 times in 30 s. */
const INTERVAL_MS = 400;
const BURST_MS = 20 * INTERVAL_MS;

/** One entry of the history. */
export interface Place {
  /** What follows `#`. Empty for the gallery. */
  link: string;
  /** Text in the editor that is not yet running, as when it has a mistake. */
  draft: string | null;
}

export class Address {
  private waiting: Place | null = null;
  private timer = 0;
  /** When the changes so far would have been made, had they come at the steady rate. */
  private busyUntil = -Infinity;

  constructor(onArrival: (place: Place) => void) {
    addEventListener("popstate", () => {
      this.waiting = null;
      onArrival(this.place);
    });
    // A click may lead elsewhere, and Back must then find this entry up to date.
    addEventListener("click", () => this.flush(), { capture: true });
  }

  get place(): Place {
    const draft: unknown = history.state?.draft;
    return { link: location.hash.slice(1), draft: typeof draft === "string" ? draft : null };
  }

  push({ link, draft }: Place): void {
    this.flush();
    history.pushState({ draft }, "", urlOf(link));
  }

  replace(place: Place): void {
    const isScheduled = this.waiting !== null;
    this.waiting = place;
    if (isScheduled) return;
    const now = performance.now();
    this.busyUntil = Math.max(this.busyUntil, now - BURST_MS) + INTERVAL_MS;
    if (this.busyUntil <= now) this.flush();
    else this.timer = window.setTimeout(() => this.flush(), this.busyUntil - now);
  }

  private flush(): void {
    clearTimeout(this.timer);
    if (this.waiting) {
      history.replaceState({ draft: this.waiting.draft }, "", urlOf(this.waiting.link));
    }
    this.waiting = null;
  }
}

export function urlOf(link: string): string {
  const url = new URL(location.href);
  url.hash = link;
  return url.href;
}
