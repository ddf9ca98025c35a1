export interface Surface {
  write(text: string): void;
}

export class Widget {
  constructor(
    protected readonly surface: Surface,
    readonly title: string,
  ) {}

  draw(): void {
    this.surface.write(this.title);
  }
}
