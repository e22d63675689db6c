/**
 * Numbers pairs of whole numbers, in the order that they are added. It is a hash table with open addressing,
 * which is several times as quick as nested Maps.
 */
export class Pairs {
  /** Pair n is (items[2n], items[2n + 1]). */
  private readonly items: number[] = [];
  /** A pair's number, or −1 in an empty slot. At most half are full. */
  private slots = new Int32Array(64).fill(-1);

  /** A new pair is given a number when `learning`, and is otherwise −1. */
  lookUp(a: number, b: number, learning: boolean): number {
    const slot = this.findSlot(a, b);
    if (this.slots[slot] >= 0 || !learning) return this.slots[slot];
    const number = (this.slots[slot] = this.items.push(a, b) / 2 - 1);
    if (this.items.length > this.slots.length) this.grow();
    return number;
  }

  pair(number: number): [number, number] {
    return [this.items[2 * number], this.items[2 * number + 1]];
  }

  private findSlot(a: number, b: number): number {
    const { slots, items } = this;
    const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b);
    for (let place = mixed ^ (mixed >>> 15); ; place++) {
      const slot = place & (slots.length - 1);
      const number = slots[slot];
      if (number < 0 || (items[2 * number] === a && items[2 * number + 1] === b)) return slot;
    }
  }

  private grow(): void {
    const { items } = this;
    this.slots = new Int32Array(2 * this.slots.length).fill(-1);
    for (let k = 0; k < items.length; k += 2) this.slots[this.findSlot(items[k], items[k + 1])] = k / 2;
  }
}
