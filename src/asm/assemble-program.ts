import { MAX_PASSES } from '../base/limits.ts';
import { SHF_EXECINSTR } from '../elf/constants.ts';
import type { Program } from '../elf/program.ts';
import { writeObject } from '../elf/write-object.ts';
import { LinkError, link } from '../link/link.ts';
import { Assembler, type Pass } from './assembler.ts';
import { isNumber, whyNoNumber } from './evaluate.ts';
import { applyPatch, type Relocation } from './fixups.ts';
import { ObjectBuilder } from './object.ts';
import { type Place, positionOf } from './place.ts';
import { withoutByteOrderMark } from './source-text.ts';
import type { AsmSymbol } from './symbol.ts';
import type { Assembly, ProgramOptions, SourceFile, SymbolInfo } from './types.ts';

export { formatDiagnostic } from './diagnostics.ts';
export { directiveNames } from './directives/index.ts';
export { kernelDirectives } from './directives/kernel.ts';

/** Assembles a whole program. Faults in the source are among the result's diagnostics, and are never thrown. */
export function assembleProgram({ name, bytes }: SourceFile, options: ProgramOptions = {}): Assembly {
  const source = { name, bytes: withoutByteOrderMark(bytes) };
  const pass: Pass = { guesses: [], eitherWave: false, sparesKeywords: false };
  let { asm, isWhole } = settle(source, options, pass);
  // Source from before LLVM 19 may use the name of a parameter for something else, such as `vmcnt`.
  if (asm.failed && !options.listener && asm.macros.all.some(({ macro }) => macro.hasKeyword)) {
    const older = settle(source, options, { ...pass, sparesKeywords: true });
    if (older.isWhole && (!isWhole || older.asm.diagnostics.length < asm.diagnostics.length))
      ({ asm, isWhole } = older);
  }
  for (const assignment of asm.assignments) options.onAssign?.(...assignment);
  return finish(asm, isWhole);
}

/** Reads the program until the wave size and all sizes are right, which is almost always once. */
function settle(source: SourceFile, options: ProgramOptions, pass: Pass): { asm: Assembler; isWhole: boolean } {
  for (let round = 1; ; round++) {
    const asm = new Assembler(source, options, pass);
    if (!asm.run()) return { asm, isWhole: false };
    for (const work of asm.atEnd) asm.attempt(work);
    // What a listener has heard cannot be taken back.
    if (options.listener) return { asm, isWhole: false };

    const { waveSizes, machine } = asm.target;
    if (options.mode?.wave64 === undefined && !pass.eitherWave && waveSizes.has(64) && !machine?.wave64) {
      // Source that is right as wave32 stays as LLVM reads it.
      if (asm.failed && waveSizes.size > 1) pass = { ...pass, eitherWave: true };
      else if (asm.failed) options = { ...options, mode: { ...options.mode, wave64: true } };
      if (asm.failed) continue;
    }
    const values = asm.guessed.map(({ expression }) => asm.symbols.evaluate(expression));
    const wrong = values.findIndex((value, index) => !isNumber(value) || value.constant !== asm.guessed[index].value);
    if (wrong >= 0 && round < MAX_PASSES && values.every(isNumber)) {
      pass = { ...pass, guesses: values.map((value) => value.constant) };
      continue;
    }
    for (const [index, value] of values.entries()) {
      if (!isNumber(value)) asm.report(asm.guessed[index].place, 'error', whyNoNumber(value));
    }
    if (wrong >= 0 && !asm.failed) asm.report(asm.guessed[wrong].place, 'error', 'this size depends on itself');
    return { asm, isWhole: true };
  }
}

function finish(asm: Assembler, isWhole: boolean): Assembly {
  const { format = 'relocatable' } = asm.options;
  const relocations: Relocation[] = [];
  for (const patch of isWhole ? asm.patches : []) {
    // What lies outside the code is no part of bare code.
    if (format === 'raw' && !(patch.section.header.flags & SHF_EXECINSTR)) continue;
    asm.attempt(() => {
      const relocation = applyPatch(patch, asm.symbols, format === 'raw');
      if (relocation) relocations.push(relocation);
    });
  }
  if (isWhole && format !== 'raw' && !asm.failed) asm.attempt(() => asm.targetId());
  const builder = new ObjectBuilder(asm);
  const reported = asm.diagnostics.length;
  const failed = asm.failed;
  const program = builder.build(relocations);
  // Labels that were never reached would only add to the real fault.
  if (!isWhole) [asm.diagnostics.length, asm.failed] = [reported, failed];
  const bytes = asm.failed ? undefined : outputOf(asm, program, builder);
  const { machine, waveSizes, named } = asm.target;
  return {
    failed: asm.failed,
    diagnostics: asm.diagnostics,
    printed: asm.printed,
    program,
    bytes,
    target: asm.target.current(),
    namedTarget: named,
    wave64: waveSizes.size === 1 && asm.options.mode?.wave64 === undefined ? waveSizes.has(64) : machine?.wave64,
    map: asm.instructions.map,
    symbols: () => asm.symbols.all.filter((symbol) => !symbol.isReplaced).map((symbol) => describeSymbol(asm, symbol)),
    macros: () =>
      asm.macros.all.map(({ macro: { name, parameters, body, lines }, place }) => ({
        name,
        parameters,
        definition: positionOf(place),
        endLine: body.line + lines,
      })),
  };
}

function outputOf(asm: Assembler, program: Program, { places }: ObjectBuilder): Uint8Array | undefined {
  const { format = 'relocatable' } = asm.options;
  if (format === 'text') return undefined;
  if (format === 'relocatable') return writeObject(program);
  if (format === 'raw') return bareCode(asm, program);
  try {
    return link(program);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    for (const { relocation, message } of error.problems) asm.report(places.get(relocation) as Place, 'error', message);
    return undefined;
  }
}

function bareCode(asm: Assembler, { sections }: Program): Uint8Array | undefined {
  const code = sections.filter(({ flags, bytes }) => flags & SHF_EXECINSTR && bytes.length > 0);
  if (code.length < 2) return (code[0] ?? sections[0]).bytes;
  asm.report(
    asm.beginning,
    'error',
    `bare code is one section, and there is code in both ${code[0].name} and ${code[1].name}`,
  );
  return undefined;
}

function describeSymbol(asm: Assembler, symbol: AsmSymbol): SymbolInfo {
  const value = asm.symbols.valueOf(symbol);
  const base = value.minus ? undefined : value.plus;
  const number = isNumber(value) ? value.constant : undefined;
  const variable = number === undefined ? 'expression' : 'constant';
  return {
    name: symbol.name,
    kind: symbol.section ? 'label' : symbol.common ? 'common' : symbol.isDefined ? variable : 'undefined',
    value: base?.section ? base.offset + Number(value.constant) : number,
    section: base?.section?.header.name,
    definition: symbol.definition && positionOf(symbol.definition),
  };
}
