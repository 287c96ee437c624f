import { withoutLinks } from "../injection/link-filter";
import type { LiveEvent } from "./types";

/** Passes a reply's events on, so that the text so far is safe to render after each of them. */
export class SafeEvents {
  /** All that the customer has. The filter judges each new piece together with it. */
  #sent = "";
  /** The end of a word may be in the next delta, and half a URL cannot be judged. */
  #held = "";

  constructor(private readonly write: (event: LiveEvent) => void) {}

  send(event: LiveEvent): void {
    if (event.type === "text") {
      this.#held += event.delta;
      this.#release(this.#held.search(/\s\S*$/) + 1);
    } else {
      this.flush();
      this.write(event);
    }
  }

  /** Sends the last word, once the model has stopped writing. */
  flush(): void {
    this.#release(this.#held.length);
  }

  #release(length: number): void {
    if (length === 0) return;
    const delta = withoutLinks(this.#held.slice(0, length), this.#sent);
    this.#held = this.#held.slice(length);
    this.#sent += delta;
    if (delta) this.write({ type: "text", delta });
  }
}
