import type { NamesSpec } from './specs.ts';

/** Symbolic values, such as the hardware registers, looked up either way. */
export class Names {
  private readonly spec: NamesSpec;
  private values: Map<string, number> | undefined;

  constructor(spec: NamesSpec) {
    this.spec = spec;
  }

  nameOf(value: number): string | undefined {
    return this.spec[value]?.[0];
  }

  find(name: string): number | undefined {
    return this.all().get(name);
  }

  all(): ReadonlyMap<string, number> {
    this.values ??= new Map(
      Object.entries(this.spec).flatMap(([value, names]) => names.map((name) => [name, Number(value)] as const)),
    );
    return this.values;
  }
}
