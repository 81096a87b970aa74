import manifest from '../../../package.json' with { type: 'json' };
import { InputError, SourceError } from '../../base/errors.ts';
import { hexDigits } from '../../base/hex.ts';
import { nearest } from '../../base/nearest.ts';
import { type Machine, machineFor, perMachine } from '../../codec/machine.ts';
import { ROW_SIZE } from '../../codec/row-search.ts';
import type { Words } from '../../model/bits.ts';
import { hasTable } from '../../model/tables.ts';
import { amdKeyOf, pickByArchitecture, processorsOf } from '../architectures.ts';
import { corrected } from '../corrections.ts';
import type { SpecArchitecture } from '../data.ts';
import { specOf } from '../from-table/spec-of.ts';
import { fits, type KnownError, knownErrorsOf } from '../known-errors.ts';
import { type Listing, placeInListing, readListing } from '../listing.ts';
import { SpecModel } from '../model.ts';
import type { Choice } from './choice.ts';
import { DecodedForm, type DecoderContext } from './form.ts';
import { InstructionInfo } from './info.ts';
import { layoutOf } from './layout.ts';
import { SpecMatcher } from './matcher.ts';

export interface DecoderOptions {
  /** Sets the width of lane masks. By default it is the architecture's usual wave size. */
  readonly wave64?: boolean | undefined;
}

export interface ListingOptions {
  /** Whether each direct branch gets the address, label and index of its target. */
  readonly resolveBranches?: boolean | undefined;
}

/** 32-bit words, or their little-endian bytes. */
export type WordStream = readonly number[] | ArrayBufferView | ArrayBuffer;

/** A copy: records read their words when asked, and must outlive changes to the caller's buffer. */
function copyWords(code: WordStream): Int32Array {
  if (Array.isArray(code)) {
    const stray = code.find((word) => word !== word >>> 0 && word !== (word | 0));
    if (stray !== undefined) throw new InputError(`${stray} is not a 32-bit word; give several words, or a bigint`);
    return Int32Array.from(code);
  }
  const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(code) ? code : new DataView(code as ArrayBuffer);
  if (byteLength % 4 !== 0) throw new InputError(`code is whole words of 4 bytes, and this has ${byteLength}`);
  return new Int32Array(buffer.slice(byteOffset, byteOffset + byteLength));
}

/** Decodes with a specification, after correcting the errors that it is known to have. */
export class IsaDecoder {
  /** As it was given. */
  readonly spec: SpecModel;
  readonly #knownErrors: readonly KnownError[];
  readonly #context: DecoderContext;
  readonly #matcher: SpecMatcher<DecodedForm>;

  constructor(spec: SpecModel, { wave64 }: DecoderOptions = {}) {
    const { name } = spec.architecture;
    const processors = processorsOf(name);
    const usual = spec.data.waveSize ?? processors[0]?.defaultWaveSize;
    const waveSize = wave64 === undefined ? usual : wave64 ? 64 : 32;
    const context: DecoderContext = {
      spec: new SpecModel(corrected(spec.data)),
      // The schema cannot say these things, so they hold for our exports too.
      rules: knownErrorsOf((processors[0] && amdKeyOf(processors[0])) ?? name).flatMap(
        ({ operands }) => operands ?? [],
      ),
      waveSize,
      readers: new Map(),
      *machines(): Generator<Machine> {
        for (const processor of processors) {
          if (hasTable(processor.isa as string)) yield machineFor(processor, { wave64: waveSize === 64 });
        }
      },
    };
    this.spec = spec;
    this.#knownErrors = knownErrorsOf(name);
    this.#context = context;
    this.#matcher = new SpecMatcher(context.spec, (choice, words) => {
      return (choice.forms.length === 0 && this.#supplied(choice, words)) || new DecodedForm(context, choice);
    });
  }

  get architecture(): SpecArchitecture {
    return this.spec.architecture;
  }

  /** The version of gfxisa. The file's is `spec.document.schemaVersion`. */
  get version(): string {
    return manifest.version;
  }

  /** The first instruction in a word, in words, or in a bigint with the first word lowest; or the one with a name or alias. */
  decodeInstruction(instruction: number | bigint | string | WordStream): InstructionInfo {
    if (typeof instruction === 'string') return this.#named(instruction);
    if (typeof instruction === 'number') return this.decodeInstruction([instruction]);
    if (typeof instruction === 'bigint') {
      const count = Math.max(2, Math.ceil(hexDigits(instruction).length / 8));
      return this.decodeInstruction(
        Array.from({ length: count }, (_, i) => Number(BigInt.asUintN(32, instruction >> BigInt(32 * i)))),
      );
    }
    const code = copyWords(instruction);
    if (code.length === 0) throw new InputError('there are no words to decode');
    return new InstructionInfo(this.#formOf(code), code, 0);
  }

  /** Words that are no instruction give a record with a `problem`. */
  decodeInstructionStream(words: WordStream): InstructionInfo[] {
    const code = copyWords(words);
    const matcher = this.#matcher;
    // Made once at its greatest length: growing it would copy it many times.
    const records: InstructionInfo[] = new Array(code.length);
    let count = 0;
    for (let at = 0, end = code.length; at < end; ) {
      const row = matcher.find(code[at], at + 1 < end ? code[at + 1] : 0, at + 2 < end ? code[at + 2] : 0);
      records[count++] = new InstructionInfo(matcher.formOf(row) as DecodedForm, code, 4 * at);
      at += matcher.rows[row + ROW_SIZE] >> 2;
    }
    records.length = count;
    return records;
  }

  /** Decodes a listing. Throws a `SourceError` for a line that is damaged. */
  decodeShaderDisassembly(text: string, options: ListingOptions = {}): InstructionInfo[] {
    const listing = readListing(text, this.machines(), (offset, message) => {
      const lines = text.slice(0, offset).split(/\r\n?|\n/);
      throw new SourceError(message, lines.length, (lines.at(-1) as string).length + 1);
    });
    return this.decodeListing(listing, options);
  }

  /** @internal */
  decodeListing(listing: Listing, { resolveBranches }: ListingOptions): InstructionInfo[] {
    if (listing.code.length === 0) throw new InputError('there are no words to decode');
    const records = this.decodeInstructionStream(listing.code);
    placeInListing(records, listing, resolveBranches).forEach((place, index) => {
      Object.assign(records[index], place);
    });
    return records;
  }

  /** @internal What assembles the lines of a listing that have no words. */
  machines(): Iterable<Machine> {
    return { [Symbol.iterator]: () => this.#context.machines() };
  }

  #formOf(words: Int32Array): DecodedForm {
    return this.#matcher.formOf(this.#matcher.find(words[0], words[1] ?? 0, words[2] ?? 0)) as DecodedForm;
  }

  /** Whether the file is known to lack an instruction, or one encoding of it. */
  #lacks(name: string, encoding = ''): boolean {
    return this.#knownErrors.some(
      ({ explains: { missing, 'missing-form': form } = {} }) =>
        (missing && fits(name, missing)) || (form && fits(`${name} ${encoding}`, form)),
    );
  }

  /** The built-in form of some words that the file is known to lack. */
  #supplied({ instruction, layout }: Choice, words: Words): DecodedForm | undefined {
    // The built-in specification takes a tenth of a second to make, so it is asked only where it may know better.
    const mayBeMissing = instruction
      ? this.#lacks(instruction.name, layout?.encoding.name)
      : this.#knownErrors.some(({ explains }) => explains?.missing);
    if (!mayBeMissing) return undefined;
    for (const machine of this.machines()) {
      const form = builtInDecoder(machine).#formOf(words);
      if (form.choice.forms.length > 0 && this.#lacks(form.name as string, form.encodingName as string)) return form;
    }
    return undefined;
  }

  #named(name: string): InstructionInfo {
    const { spec } = this.#context;
    const instruction = spec.instruction(name.trim());
    if (!instruction) {
      const machine =
        this.#lacks(name.toUpperCase()) && [...this.machines()].find((one) => specOf(one).instruction(name));
      if (machine) return builtInDecoder(machine).#named(name);
      const suggestion = nearest(
        name.toUpperCase(),
        spec.instructions.map((one) => one.name),
      );
      throw new InputError(
        `${spec.architecture.name} has no instruction ${name}${suggestion ? `; did you mean ${suggestion}?` : ''}`,
      );
    }
    const form = instruction.mainEncoding;
    const choice = { layout: form && layoutOf(form.encoding), forms: form ? [form] : [], instruction };
    return new InstructionInfo(new DecodedForm(this.#context, choice), new Int32Array(0), 0);
  }
}

const builtInDecoder: (machine: Machine) => IsaDecoder = /* @__PURE__ */ perMachine(
  (machine) => new IsaDecoder(specOf(machine)),
);

/** A decoder for each of several architectures. */
export class DecodeManager {
  readonly #specs: readonly SpecModel[];
  readonly #options: DecoderOptions;
  readonly #decoders = new Map<SpecModel, IsaDecoder>();

  constructor(specs: Iterable<SpecModel>, options: DecoderOptions = {}) {
    this.#specs = [...specs];
    this.#options = options;
  }

  get architectures(): SpecArchitecture[] {
    return this.#specs.map(({ architecture }) => architecture);
  }

  /** By AMD's name or number for an architecture, or by an architecture, processor or product: `rdna3`, `gfx942`. */
  getDecoder(architecture: string | number): IsaDecoder | undefined {
    const spec =
      typeof architecture === 'number'
        ? this.#specs.find((one) => one.architecture.id === architecture)
        : pickByArchitecture(this.#specs, architecture, (one) => one.architecture.name);
    if (spec && !this.#decoders.has(spec)) this.#decoders.set(spec, new IsaDecoder(spec, this.#options));
    return spec && this.#decoders.get(spec);
  }
}
