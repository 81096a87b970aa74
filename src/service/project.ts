// A main file with all that it includes, at one moment. What is costly is worked out when first asked for.
import { UsageError } from '../base/errors.ts';
import { MAX_PROJECT_FILES } from '../base/limits.ts';
import { type Machine, machineFor } from '../codec/machine.ts';
import type { Scope } from '../lexer/expression.ts';
import { AT, STRING, WORD } from '../lexer/tokens.ts';
import { tableOf } from '../model/tables.ts';
import { parseMcpu, type TargetId } from '../model/target-id.ts';
import type { Speaker } from '../reference/audience.ts';
import { Assembled } from './assembled.ts';
import { isSymbolKey, type Mention, namesIn } from './names.ts';
import { perFile, type SourceFile } from './source-file.ts';
import {
  type Fit,
  fittingTargets,
  type NamedTarget,
  type Title,
  targetComments,
  targetDirectives,
  titleAbove,
  waveComments,
} from './targets.ts';
import type { Settings } from './workspace.ts';

export interface Files {
  text(uri: string): SourceFile | undefined;
  bytes(uri: string): Uint8Array | undefined;
}

/** The target that a project is to have. One that cannot be used has a `problem` in its stead. */
export interface Choice {
  readonly target?: TargetId;
  /** Only where something says so. Otherwise the kernels decide. */
  readonly wave64?: boolean | undefined;
  readonly problem?: string;
  /** Where it is named, unless that is the settings. */
  readonly named?: NamedTarget & { readonly file: SourceFile };
}

export interface LineScope extends Scope {
  /** Whether what was parsed with it depended on any symbol. */
  wasAsked: boolean;
}

const NO_TITLE: Title = { line: 0, named: undefined, wave64: undefined, key: '' };

const includesOf = /* @__PURE__ */ perFile((file) => file.stringsOf('.include'));

export class Project {
  readonly root: SourceFile;
  readonly settings: Settings;
  /** The root comes first. */
  readonly files: SourceFile[];
  /** Every URI that was looked for, found or not: a change to any of them changes the project. */
  readonly sought: Set<string>;
  readonly #source: Files;
  readonly #included = new Map<string, SourceFile | undefined>();
  readonly #definitions = new Map<string, Mention[]>();
  readonly #speakers = new Map<string, readonly Speaker[]>();
  #choice: Choice | undefined;
  #assembly: Assembled | undefined;
  #fit: Fit | undefined;

  constructor(root: SourceFile, settings: Settings, source: Files) {
    this.root = root;
    this.settings = settings;
    this.files = [root];
    this.sought = new Set([root.uri]);
    this.#source = source;
    for (const file of this.files) for (const { text } of includesOf(file)) this.included(text, file);
  }

  /** The same project with other texts in some files. */
  withTexts(changed: ReadonlyMap<SourceFile, SourceFile>): Project {
    const swap = (file: SourceFile): SourceFile => changed.get(file) ?? file;
    const text = (uri: string): SourceFile | undefined => {
      const file = this.#source.text(uri);
      return file && swap(file);
    };
    return new Project(swap(this.root), this.settings, { ...this.#source, text });
  }

  /** The file that an `.include` means. It becomes a part of the project. */
  included(name: string, from: SourceFile): SourceFile | undefined {
    const key = `${from.uri}\n${name}`;
    if (!this.#included.has(key) && this.files.length < MAX_PROJECT_FILES) {
      const file = this.#search(name, from, this.#source.text);
      if (file && !this.files.includes(file)) this.files.push(file);
      this.#included.set(key, file);
    }
    return this.#included.get(key);
  }

  /** What an `.incbin` means. */
  bytesOf(name: string, from: SourceFile): Uint8Array | undefined {
    return this.#search(name, from, this.#source.bytes);
  }

  /** From `.amdgcn_target`, or else a comment, or else the settings. */
  get choice(): Choice {
    if (!this.#choice) {
      const all = [targetDirectives, targetComments].flatMap((find) =>
        this.files.flatMap((file) => find(file).map((named) => ({ ...named, file }))),
      );
      this.#choice = this.#choose(all[0], this.files.flatMap(waveComments)[0]?.wave64);
    }
    return this.#choice;
  }

  /** Undefined for a listing, and where there is no target. */
  get assembly(): Assembled | undefined {
    const { target, wave64 } = this.choice;
    if (target && !this.root.isListing) this.#assembly ??= new Assembled(this, target, wave64);
    return this.#assembly;
  }

  get fit(): Fit {
    this.#fit ??= fittingTargets(this.files);
    return this.#fit;
  }

  /** The target at a line, which in a listing is that of the title above it. With none, all that fit. */
  speakersAt(file: SourceFile, line: number): readonly Speaker[] {
    const { named, wave64, key } = (file.isListing && titleAbove(file, line)) || NO_TITLE;
    let speakers = this.#speakers.get(key);
    if (!speakers) {
      const choice = named ? this.#choose({ ...named, file }, wave64) : this.choice;
      const machine = this.assembly?.machine ?? machineOf(choice);
      speakers = machine ? [{ machine, processors: [machine.processor] }] : this.fit.speakers;
      this.#speakers.set(key, speakers);
    }
    return speakers;
  }

  mentionsOf(key: string): Mention[] {
    return this.files.flatMap((file) => namesIn(file).byKey.get(key) ?? []);
  }

  definitionsOf(key: string): Mention[] {
    const found = this.#definitions.get(key) ?? this.mentionsOf(key).filter(({ defines }) => defines);
    this.#definitions.set(key, found);
    return found;
  }

  /** Whether the text defines a name, or the assembler has seen it defined. */
  defines(key: string): boolean {
    return this.definitionsOf(key).length > 0 || (isSymbolKey(key) && this.assembly?.symbol(key) !== undefined);
  }

  routineKind(key: string): 'kernel' | 'function' | undefined {
    const kinds = this.files.map((file) => namesIn(file).routines.get(key));
    return kinds.includes('kernel') ? 'kernel' : kinds.find(Boolean);
  }

  /** Gives symbols the values that they have at a line. With `strict`, a name that nothing defines is an error. */
  scopeAt(file: SourceFile, at: number, strict = false): LineScope {
    const isDefined = (name: string): boolean => !file.isListing && this.defines(name);
    const scope: LineScope = {
      wasAsked: false,
      defines: ({ text }) => isDefined(text),
      resolve: (line, _, token) => line.fail('this has no value here', token),
      read: (line) => {
        scope.wasAsked = true;
        const name = line.kind() === STRING ? line.string() : line.word();
        if (strict && !isDefined(name)) return void line.fail(`${name} is not defined`);
        const first = line.at++;
        while (line.kind() === AT && line.nextKind() === WORD) line.at += 2;
        return (line.at === first + 1 ? this.assembly?.valueAt(name, file, at) : undefined) ?? { depth: 0 };
      },
    };
    return scope;
  }

  #choose(named: Choice['named'], commentedWave64: boolean | undefined): Choice {
    const name = named?.name ?? this.settings.target;
    if (!name) return {};
    try {
      const target = parseMcpu(name);
      tableOf(target.processor);
      // One setting serves files for many targets, and so holds only for those that have the choice.
      const wave64 = commentedWave64 ?? (target.processor.waveSizes.length > 1 ? this.settings.wave64 : undefined);
      machineFor(target.processor, { wave64 });
      return { target, wave64, named };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return { problem: error.message, named };
    }
  }

  #search<Found>(name: string, from: SourceFile, read: (uri: string) => Found | undefined): Found | undefined {
    const path = name
      .replace(/^(?=[a-z]:[\\/])/i, '/')
      .split(/[\\/]/)
      .map(encodeURIComponent)
      .join('/');
    const folders = (this.settings.includePaths ?? []).map((uri) => uri.replace(/\/?$/, '/'));
    for (const base of [...folders, from.uri, this.root.uri]) {
      if (!URL.canParse(path, base)) continue;
      const { href } = new URL(path, base);
      this.sought.add(href);
      const found = read(href);
      if (found) return found;
    }
    return undefined;
  }
}

function machineOf({ target, wave64 }: Choice): Machine | undefined {
  return target && machineFor(target.processor, { wave64 });
}
