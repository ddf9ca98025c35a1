export interface Surface {
  write(text: string): void;
}

export class Widget {
  constructor(
    protected readonly surface: Surface,
    readonly title: string,
  ) {
    queueMicrotask(() => this.draw()); // first paint, so that the panel is never blank
  }

  draw(): void {
    this.surface.write(this.title);
  }
}
