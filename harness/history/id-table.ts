/** So many identities are joined into one string, which takes a third of the memory that they take apart. */
const BLOCK = 1024;

/** A growing array of identities that finds each one's first place. Millions fit, since it holds no object for any. */
export class IdTable {
  length = 0;
  distinct = 0;
  #blocks: string[] = [];
  #pending: string[] = [];
  /** For each identity: its hash, and where it ends in its block. */
  #hashes: Int32Array = new Int32Array(16);
  #ends: Int32Array = new Int32Array(16);
  /** An open-addressed table of indexes plus one. It is kept at most three quarters full. */
  #slots = new Int32Array(32);

  /** True if the identity is new. */
  append(id: string): boolean {
    const index = this.length++;
    if (index === this.#hashes.length) [this.#hashes, this.#ends] = [doubled(this.#hashes), doubled(this.#ends)];
    const hash = hashOf(id);
    const slot = this.#slotOf(id, hash);
    this.#hashes[index] = hash;
    this.#ends[index] = this.#startOf(index) + id.length;
    if (this.#pending.push(id) === BLOCK) this.#blocks.push(this.#pending.splice(0).join(''));
    if (this.#slots[slot] !== 0) return false;
    this.#slots[slot] = index + 1;
    if (4 * ++this.distinct > 3 * this.#slots.length) this.#spreadOut();
    return true;
  }

  /** Where the identity first stands, or -1. */
  indexOf(id: string): number {
    return (this.#slots[this.#slotOf(id, hashOf(id))] as number) - 1;
  }

  at(index: number): string | undefined {
    if (index < 0 || index >= this.length) return undefined;
    return (
      this.#blocks[Math.floor(index / BLOCK)]?.slice(this.#startOf(index), this.#ends[index]) ??
      this.#pending[index % BLOCK]
    );
  }

  #startOf(index: number): number {
    return index % BLOCK === 0 ? 0 : (this.#ends[index - 1] as number);
  }

  /** The slot that holds the identity, or the free one in which it belongs. */
  #slotOf(id: string, hash: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const index = (this.#slots[slot] as number) - 1;
      if (index === -1 || (this.#hashes[index] === hash && this.at(index) === id)) return slot;
    }
  }

  #spreadOut(): void {
    const slots = new Int32Array(2 * this.#slots.length);
    const mask = slots.length - 1;
    for (const entry of this.#slots) {
      if (entry === 0) continue;
      let slot = (this.#hashes[entry - 1] as number) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = entry;
    }
    this.#slots = slots;
  }
}

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(2 * numbers.length);
  larger.set(numbers);
  return larger;
}

/** FNV-1a, with the high bits folded into the low ones that choose a slot. */
function hashOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let n = 0; n < id.length; n++) hash = Math.imul(hash ^ id.charCodeAt(n), 0x01000193);
  return hash ^ (hash >>> 15);
}
