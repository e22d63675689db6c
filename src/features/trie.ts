/**
 * Maps a pair of whole numbers to a third: here, a place in a template and the word that comes next to what
 * they lead to. It is a hash table with open addressing, which is several times as quick as nested Maps.
 */
export class Trie {
  /** Three numbers for each slot: from, word, to. `to` is −1 in an empty slot. */
  private slots = new Int32Array(3 * 64).fill(-1);
  private mask = 63;
  private count = 0;
  /** Where each word leads from the root, place 0. Most steps are these, and they need no hashing. */
  private readonly firsts: number[] = [];

  /** −1 if the pair is absent. */
  get(from: number, word: number): number {
    if (from === 0) return word < this.firsts.length ? this.firsts[word] : -1;
    return this.slots[this.slotOf(from, word) + 2];
  }

  /** For a pair that is absent. Returns `to`. */
  add(from: number, word: number, to: number): number {
    if (from === 0) {
      while (this.firsts.length <= word) this.firsts.push(-1);
      return (this.firsts[word] = to);
    }
    if (3 * ++this.count > 2 * this.mask) this.grow();
    this.put(from, word, to);
    return to;
  }

  forEach(visit: (from: number, word: number, to: number) => void): void {
    this.firsts.forEach((to, word) => to >= 0 && visit(0, word, to));
    visitAll(this.slots, visit);
  }

  private slotOf(from: number, word: number): number {
    const { slots, mask } = this;
    const mixed = Math.imul(Math.imul(from, 0x9e3779b1) ^ word, 0x85ebca6b);
    for (let place = mixed ^ (mixed >>> 15); ; place++) {
      const slot = 3 * (place & mask);
      if (slots[slot + 2] < 0 || (slots[slot] === from && slots[slot + 1] === word)) return slot;
    }
  }

  private put(from: number, word: number, to: number): void {
    const slot = this.slotOf(from, word);
    this.slots[slot] = from;
    this.slots[slot + 1] = word;
    this.slots[slot + 2] = to;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length).fill(-1);
    this.mask = 2 * this.mask + 1;
    visitAll(old, (from, word, to) => this.put(from, word, to));
  }
}

function visitAll(slots: Int32Array, visit: (from: number, word: number, to: number) => void): void {
  for (let slot = 0; slot < slots.length; slot += 3)
    if (slots[slot + 2] >= 0) visit(slots[slot], slots[slot + 1], slots[slot + 2]);
}
