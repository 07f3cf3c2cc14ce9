// Buttons and a slider that play, pause, step and scrub through a sequence.

import { byId } from "./dom";

/** Milliseconds for a step at the usual speed. */
const PACE = 700;

export class Transport {
  private readonly slider: HTMLInputElement;
  private readonly toggle: HTMLElement;
  private readonly speed: HTMLSelectElement;
  private index = 0;
  private timer?: number;

  /** `show` gets the step to show, and the one that was shown before. */
  constructor(
    private readonly host: HTMLElement,
    private readonly show: (index: number, before: number) => void,
  ) {
    host.append(byId<HTMLTemplateElement>("transport").content.cloneNode(true));
    const part = <T extends HTMLElement>(label: string): T => host.querySelector<T>(`[data-label=${label}]`)!;
    [this.slider, this.toggle, this.speed] = [
      part<HTMLInputElement>("position"),
      part("playPause"),
      part<HTMLSelectElement>("speed"),
    ];
    part("first").onclick = () => this.jump(0);
    part("back").onclick = () => this.jump(this.index - 1);
    part("forward").onclick = () => this.jump(this.index + 1);
    part("last").onclick = () => this.jump(this.last);
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber);
    this.toggle.onclick = () => (this.timer === undefined ? this.play() : this.pause());
  }

  private get last(): number {
    return Number(this.slider.max);
  }

  /** Begins a sequence of so many steps. */
  load(steps: number): void {
    this.slider.max = String(steps - 1);
    this.host.inert = steps < 2;
    this.index = 0;
    if (steps > 0) this.jump(0);
    else this.pause();
  }

  jump(index: number): void {
    this.pause();
    this.go(index);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.toggle.setAttribute("aria-pressed", "false");
  }

  private play(): void {
    this.toggle.setAttribute("aria-pressed", "true");
    this.go(this.index === this.last ? 0 : this.index + 1);
    if (this.index === this.last) this.pause();
    else this.timer = window.setTimeout(() => this.play(), PACE / Number(this.speed.value));
  }

  private go(index: number): void {
    const before = this.index;
    this.slider.valueAsNumber = this.index = Math.max(0, Math.min(index, this.last));
    this.show(this.index, before);
  }
}
