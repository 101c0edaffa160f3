export class Signal<Value = void> {
  private readonly listeners: ((value: Value) => void)[] = [];

  on(listener: (value: Value) => void): void {
    this.listeners.push(listener);
  }

  fire(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}
