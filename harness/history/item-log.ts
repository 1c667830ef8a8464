/**
 * The identities of a walk in order. While a walk repeats an earlier one it borrows that one's
 * storage, so walking a million items again costs no memory.
 */
export class ItemLog {
  length = 0;
  distinct = 0;
  #ids: string[];
  #firstIndex: Map<string, number>;
  #borrowed: boolean;

  constructor(earlier?: ItemLog) {
    this.#ids = earlier ? earlier.#ids : [];
    this.#firstIndex = earlier ? earlier.#firstIndex : new Map();
    this.#borrowed = earlier !== undefined;
  }

  /** True if the identity is new. */
  push(id: string): boolean {
    if (this.#borrowed && this.#ids[this.length] !== id) this.#takeCopy();
    const isNew = this.#borrowed ? this.#isFirstAt(this.length) : this.#append(id);
    this.length++;
    if (isNew) this.distinct++;
    return isNew;
  }

  /** Where the identity first stands, or -1. */
  indexOf(id: string): number {
    const index = this.#firstIndex.get(id) ?? -1;
    return index < this.length ? index : -1;
  }

  has(id: string): boolean {
    return this.indexOf(id) !== -1;
  }

  at(index: number): string | undefined {
    return index < this.length ? this.#ids[index] : undefined;
  }

  slice(start = 0, end = this.length): string[] {
    return this.#ids.slice(start, Math.min(end, this.length));
  }

  /** The first index at which the logs differ, or -1 if one begins with the other. */
  firstDifference(other: ItemLog): number {
    if (this.#ids === other.#ids) return -1;
    const shared = Math.min(this.length, other.length);
    for (let index = 0; index < shared; index++) if (this.#ids[index] !== other.#ids[index]) return index;
    return -1;
  }

  #append(id: string): boolean {
    const isNew = !this.#firstIndex.has(id);
    if (isNew) this.#firstIndex.set(id, this.#ids.length);
    this.#ids.push(id);
    return isNew;
  }

  #isFirstAt(index: number): boolean {
    return this.#firstIndex.size === this.#ids.length || this.#firstIndex.get(this.#ids[index] as string) === index;
  }

  #takeCopy(): void {
    const shared = this.slice();
    this.#ids = [];
    this.#firstIndex = new Map();
    this.#borrowed = false;
    for (const id of shared) this.#append(id);
  }
}
