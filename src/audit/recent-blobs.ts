const BUDGET_BYTES = 32 * 1024 * 1024;

/** The latest versions of files, kept because the next commit to a file is compared with the one before. */
export class RecentBlobs {
  readonly #contents = new Map<string, Buffer>();
  #bytes = 0;

  add(id: string, content: Buffer): void {
    this.take(id);
    this.#contents.set(id, content);
    this.#bytes += content.length;
    if (this.#bytes <= BUDGET_BYTES) return;
    for (const oldest of this.#contents.keys()) {
      if (this.#bytes <= BUDGET_BYTES / 2) break;
      this.take(oldest);
    }
  }

  /** Also forgets it, since a version is seldom the parent of more than one other. */
  take(id: string): Buffer | undefined {
    const content = this.#contents.get(id);
    this.#contents.delete(id);
    this.#bytes -= content?.length ?? 0;
    return content;
  }
}
