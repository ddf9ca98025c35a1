/** Remembers successful results for a short time. The oldest entry goes when it is full. */
export class ShortCache<T> {
  readonly #entries = new Map<string, { value: T; expiresAt: number }>();

  constructor(
    private readonly lifetimeMs: number,
    private readonly capacity: number,
  ) {}

  async get(key: string, load: () => Promise<T>): Promise<T> {
    const entry = this.#entries.get(key);
    if (entry && entry.expiresAt > Date.now()) return entry.value;

    const value = await load();
    this.#entries.delete(key);
    this.#entries.set(key, { value, expiresAt: Date.now() + this.lifetimeMs });
    if (this.#entries.size > this.capacity) {
      const [oldest] = this.#entries.keys();
      this.#entries.delete(oldest);
    }
    return value;
  }
}
