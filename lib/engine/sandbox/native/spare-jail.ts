import type { Jail } from "./jail";

const IDLE_MILLISECONDS = 60_000;

/** One sandbox that is built ahead of need. Nothing has run in it, and it serves one script. */
export class SpareJail {
  #held?: { key: string; jail: Promise<Jail | undefined>; idle: NodeJS.Timeout };
  #discarding: Promise<unknown> = Promise.resolve();
  #closed = false;

  /** `key` stands for all that `open` builds in. A failure is left for the run to meet and report. */
  async keep(key: string, open: () => Promise<Jail>): Promise<void> {
    if (this.#closed) return;
    if (this.#held?.key !== key) {
      this.#discard();
      const idle = setTimeout(() => this.#discard(), IDLE_MILLISECONDS).unref();
      this.#held = { key, jail: open().catch(() => undefined), idle };
    }
    await this.#held.jail;
  }

  async take(key: string): Promise<Jail | undefined> {
    if (this.#held?.key !== key) return undefined;
    const jail = await this.#release();
    if (jail?.isAlive()) return jail;
    await end(jail);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#discard();
    await this.#discarding;
  }

  #release(): Promise<Jail | undefined> | undefined {
    const held = this.#held;
    this.#held = undefined;
    clearTimeout(held?.idle);
    return held?.jail;
  }

  #discard(): void {
    this.#discarding = Promise.all([this.#discarding, this.#release()?.then(end)]).then(() => undefined);
  }
}

async function end(jail?: Jail): Promise<void> {
  jail?.kill();
  jail?.listener?.close();
  jail?.close();
  await jail?.ended;
}
