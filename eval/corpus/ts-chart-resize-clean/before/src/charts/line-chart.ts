import { Widget } from "../widget";

export class LineChart extends Widget {
  private readonly points: number[] = [];

  add(value: number): void {
    this.points.push(value);
    this.draw();
  }

  override draw(): void {
    super.draw();
    this.surface.write(this.points.join(" "));
  }
}
