/** Features as numbers. Position t has the features ids[starts[t] … starts[t+1]), each with a value. */
export class Rows {
  readonly starts = [0];
  ids: Int32Array = new Int32Array(16);
  /** Undefined as long as every value is 1. */
  values?: Float64Array;
  count = 0;

  get length(): number {
    return this.starts.length - 1;
  }

  add(id: number, value = 1): void {
    if (this.count === this.ids.length) this.reserve(this.count);
    if (value !== 1) this.values ??= new Float64Array(this.ids.length).fill(1);
    if (this.values) this.values[this.count] = value;
    this.ids[this.count++] = id;
  }

  endRow(): void {
    this.starts.push(this.count);
  }

  /** Makes room for `more` features. */
  reserve(more: number): void {
    if (this.count + more <= this.ids.length) return;
    const length = this.count + Math.max(more, this.count);
    this.ids = copyInto(new Int32Array(length), this.ids);
    this.values &&= copyInto(new Float64Array(length), this.values);
  }
}

function copyInto<A extends Int32Array | Float64Array>(larger: A, values: ArrayLike<number>): A {
  larger.set(values);
  return larger;
}
