import { client } from "@/components/shell/api";
import { errorMessage } from "@/components/ui/error-message";
import { formatBytes } from "@/components/ui/format";
import { ATTACHMENT_LIMITS } from "@/lib/features/work-files/attachment-limits";

/** With neither `id` nor `failure`, it is still on its way. */
export interface UnsentFile {
  name: string;
  size: number;
  id?: string;
  failure?: string;
}

/** The files in a message box. Uploads go on while the box is off screen, and finished ones outlast a reload. */
export class UnsentFiles {
  #files: UnsentFile[];
  #listeners = new Set<() => void>();
  #uploads = new Map<string, { body: File; abort: AbortController }>();

  constructor(
    private readonly key: string,
    private readonly agent: string,
  ) {
    this.#files = JSON.parse(globalThis.sessionStorage?.getItem(key) ?? "[]");
  }

  read = () => this.#files;

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Gives a sentence for each reason that some were refused, before a byte of those is sent. */
  add(chosen: File[]): string[] {
    const { files: most, fileBytes } = ATTACHMENT_LIMITS;
    if (this.#files.length + chosen.length > most) {
      return [`A message takes at most ${most} files, and this would make ${this.#files.length + chosen.length}.`];
    }
    for (const file of chosen.filter(({ size }) => size <= fileBytes)) {
      const name = this.#freeName(file.name);
      this.#set([...this.#files, { name, size: file.size }]);
      void this.#upload(new File([file], name));
    }
    return chosen
      .filter(({ size }) => size > fileBytes)
      .map(({ name, size }) => `${name} is ${formatBytes(size)}, over the limit of ${formatBytes(fileBytes)}.`);
  }

  retry(name: string): void {
    const upload = this.#uploads.get(name);
    if (upload) void this.#upload(upload.body);
  }

  remove(name: string): void {
    this.#uploads.get(name)?.abort.abort();
    this.#uploads.delete(name);
    this.#set(this.#files.filter((file) => file.name !== name));
  }

  /** Leaves whatever was attached since. */
  removeSent(ids: string[]): void {
    this.#set(this.#files.filter(({ id }) => !id || !ids.includes(id)));
  }

  async #upload(body: File): Promise<void> {
    const { name, size } = body;
    const abort = new AbortController();
    const show = (state: Partial<UnsentFile>) =>
      abort.signal.aborted ||
      this.#set(this.#files.map((file) => (file.name === name ? { name, size, ...state } : file)));
    this.#uploads.set(name, { body, abort });
    show({});
    try {
      const { id } = await client.runs.upload({ params: { name: this.agent }, body }, { signal: abort.signal });
      show({ id });
    } catch (error) {
      show({ failure: errorMessage(error) });
    }
  }

  /** Every pasted picture is called image.png. */
  #freeName(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#files.some((file) => file.name === name); count++) {
      name = wanted.replace(/(?<=.)\.[^.]*$|$/, (extension) => `-${count}${extension}`);
    }
    return name;
  }

  #set(files: UnsentFile[]): void {
    this.#files = files;
    const lost = "The page was reloaded first. Remove it and attach it again.";
    const kept = files.map((file) => (file.id ? file : { ...file, failure: lost }));
    sessionStorage.setItem(this.key, JSON.stringify(kept));
    for (const listener of this.#listeners) listener();
  }

  canRetry = (name: string) => this.#uploads.has(name);
}
