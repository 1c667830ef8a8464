import { IdTable } from './id-table.js';

/**
 * The identities of a walk in order. While a walk repeats an earlier one it borrows that one's
 * storage, so walking a million items again costs no memory.
 */
export class ItemLog {
  length = 0;
  distinct = 0;
  #table: IdTable;
  #borrowed: boolean;

  constructor(earlier?: ItemLog) {
    this.#table = earlier ? earlier.#table : new IdTable();
    this.#borrowed = earlier !== undefined;
  }

  /** True if the identity is new. */
  push(id: string): boolean {
    if (this.#borrowed && this.#table.at(this.length) !== id) this.keepOnly(this.length);
    const table = this.#table;
    const isNew = this.#borrowed
      ? table.distinct === table.length || table.indexOf(id) === this.length
      : table.append(id);
    this.length++;
    if (isNew) this.distinct++;
    return isNew;
  }

  /** Where the identity first stands, or -1. */
  indexOf(id: string): number {
    const index = this.#table.indexOf(id);
    return index < this.length ? index : -1;
  }

  has(id: string): boolean {
    return this.indexOf(id) !== -1;
  }

  at(index: number): string | undefined {
    return index < this.length ? this.#table.at(index) : undefined;
  }

  slice(start = 0, end = this.length): string[] {
    const ids: string[] = [];
    for (let index = start; index < Math.min(end, this.length, this.#table.length); index++)
      ids.push(this.#table.at(index) as string);
    return ids;
  }

  /** The first index at which the logs differ, or -1 if one begins with the other. */
  firstDifference(other: ItemLog): number {
    if (this.#table === other.#table) return -1;
    const shared = Math.min(this.length, other.length, this.#table.length, other.#table.length);
    for (let index = 0; index < shared; index++) if (this.at(index) !== other.at(index)) return index;
    return -1;
  }

  /** Takes a storage of its own, with the first identities. Any further ones are then only counted. */
  keepOnly(amount: number): void {
    const table = new IdTable();
    for (let index = 0; index < Math.min(amount, this.length); index++) table.append(this.#table.at(index) as string);
    this.#table = table;
    this.#borrowed = false;
  }
}
