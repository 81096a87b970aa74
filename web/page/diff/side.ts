// One of the two files of the diff.
import { terminalSafe } from '../../../src/base/safe-text.ts';
import { chooseFiles, notice, targetSelect } from '../controls.ts';
import { fill, h } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { icon } from '../icons.ts';
import { offerTargets } from '../targets.ts';

export interface SideEvents {
  /** Its file has been read, or is no longer usable. */
  opened(): void;
  retargeted(): void;
}

export class Side {
  readonly element: HTMLElement;
  readonly problems: HTMLElement = h('div.problems');
  readonly targets: HTMLSelectElement;
  file: File | undefined;
  readonly #slot: 'before' | 'after';
  readonly #name = h('span.clipped');
  readonly #events: SideEvents;
  readonly #jobs = new Jobs((message) => fill(this.problems, notice('error', message)));

  constructor(slot: 'before' | 'after', events: SideEvents) {
    const which = slot === 'before' ? 'earlier' : 'later';
    const click = (): void => chooseFiles(([file]) => this.open(file));
    const chooser = h(
      'button.button.chooser',
      { type: 'button', 'aria-label': `Choose the ${which} file`, on: { click } },
      icon('open'),
      this.#name,
    );
    this.#slot = slot;
    this.#events = events;
    this.targets = targetSelect(events.retargeted);
    this.targets.ariaLabel = `Target in the ${which} file`;
    this.targets.hidden = true;
    this.element = h('div.actions', chooser, this.targets);
    fill(this.#name, `Choose the ${which} file`);
  }

  get isReady(): boolean {
    return !this.targets.hidden;
  }

  get targetNames(): string[] {
    return Array.from(this.targets.options, ({ value }) => value);
  }

  open(file: File): void {
    this.file = file;
    this.targets.hidden = true;
    fill(this.#name, terminalSafe(file.name));
    fill(this.problems);
    this.#events.opened();
    this.#jobs.start(async (job) => {
      const targets = new Set<string>();
      await job.stream('openFile', [this.#slot, file], (steps) => {
        for (const target of steps.flatMap(({ items }) => items)) targets.add(target);
        for (const { problem } of steps) if (problem) fill(this.problems, notice('warning', problem));
      });
      offerTargets(this.targets, targets);
      this.targets.hidden = false;
      this.#events.opened();
    });
  }
}
