import { MAX_OUTPUT_BYTES } from '../../base/limits.ts';
import * as elf from '../../elf/constants.ts';
import { relocationType } from '../../elf/relocations.ts';
import { AT, COMMA, INTEGER, PERCENT } from '../../lexer/tokens.ts';
import { lowerCaseOf, type Word } from '../../lexer/words.ts';
import type { Assembler } from '../assembler.ts';
import { isNumber } from '../evaluate.ts';
import { mainLineOf, type Place, positionOf, Refusal } from '../place.ts';
import { type AsmSymbol, Reference } from '../symbol.ts';
import type { Directives } from './index.ts';
import { advanceTo, align, readAlignment } from './padding.ts';
import { standardSection } from './sections.ts';

const TYPES = new Map([
  ['function', elf.STT_FUNC],
  ['stt_func', elf.STT_FUNC],
  ['object', elf.STT_OBJECT],
  ['stt_object', elf.STT_OBJECT],
  ['common', elf.STT_OBJECT],
  ['stt_common', elf.STT_OBJECT],
  ['notype', elf.STT_NOTYPE],
  ['stt_notype', elf.STT_NOTYPE],
]);

function refuseRedefinition(asm: Assembler, { name, definition }: AsmSymbol, token: number): never {
  const at = definition && positionOf(definition);
  return asm.fail(`'${name}' is already defined${at ? `, at ${at.file}:${at.line}` : ''}`, token);
}

/** The symbol for a label or variable that is being defined at `token`. */
export function symbolToDefine(asm: Assembler, word: Word, token: number): AsmSymbol {
  const old = asm.symbols.of(word);
  if (old.isDefined && !old.isRedefinable) refuseRedefinition(asm, old, token);
  const symbol = old.isKept ? asm.symbols.renew(word) : old;
  if (symbol !== old || !symbol.definition) {
    const place = asm.place(token);
    asm.chargeRecord(place);
    symbol.definition ??= place;
  }
  symbol.isListed = true;
  symbol.isRedefinable = false;
  symbol.value = undefined;
  return symbol;
}

export function defineLabel(asm: Assembler): void {
  const { line } = asm;
  const token = line.at;
  if (line.kind() === INTEGER) asm.symbols.numericLabel(Number(line.numbers[token]));
  else asm.symbols.label(symbolToDefine(asm, asm.name(), token));
  line.at = token + 2;
  asm.options.listener?.text(`${line.text(token, token + 1)}:`);
}

/** Reads the expression after a name and its comma or equals sign. */
export function assign(asm: Assembler, word: Word, isRedefinable: boolean): void {
  const token = asm.line.at - 2;
  if (word.text === '.') {
    advanceTo(asm);
    return;
  }
  const old = asm.symbols.of(word);
  const { counter, isDefined } = old;
  const expression = counter < 0 ? asm.expression() : asm.range('a count of registers', 0, 0x7fffffff);
  if (isRedefinable && typeof expression === 'number' && old.isPlainVariable && !asm.options.onAssign) {
    old.value = expression;
    return;
  }
  if (isDefined && !isRedefinable) refuseRedefinition(asm, asm.symbols.of(word), token);
  const symbol = symbolToDefine(asm, word, token);
  symbol.isRedefinable = isRedefinable;
  asm.symbols.set(symbol, expression);
  if (asm.options.onAssign) tellOf(asm, symbol, asm.place(token));
  if (counter < 0) return;
  asm.line.nextFree[counter] = expression as number;
  asm.instructions.forget();
}

function tellOf(asm: Assembler, symbol: AsmSymbol, place: Place): void {
  const value = asm.symbols.valueOf(symbol);
  asm.assignments.push([
    symbol.name,
    isNumber(value) ? value.constant : undefined,
    positionOf(place),
    mainLineOf(place),
  ]);
}

function set(isRedefinable: boolean): (asm: Assembler) => void {
  return (asm) => {
    const word = asm.name();
    asm.expect(COMMA);
    assign(asm, word, isRedefinable);
  };
}

export function listedSymbol(asm: Assembler): AsmSymbol {
  const symbol = asm.symbols.of(asm.name());
  symbol.isListed = true;
  return symbol;
}

function attribute(field: 'binding' | 'visibility', value: number): (asm: Assembler) => void {
  return (asm) =>
    asm.list(() => {
      listedSymbol(asm)[field] = value;
    });
}

/** `name, size, alignment`, for a variable that the linker places or, if it is local, that goes into `.bss`. */
function variable(asm: Assembler, common: number, defaultAlignment: number): void {
  const token = asm.line.at;
  const word = asm.name();
  asm.expect(COMMA);
  const isLds = common === elf.SHN_AMDGPU_LDS;
  const size = asm.range(
    'the size',
    0,
    isLds ? asm.processor().limits.lds * asm.processor().waveSizes.length : MAX_OUTPUT_BYTES,
  );
  const alignment = asm.line.skip(COMMA) ? readAlignment(asm, common === elf.SHN_COMMON) : defaultAlignment;
  const old = asm.symbols.of(word);
  if (common && old.common === common && old.offset === alignment && old.size?.expression === size) return;
  const symbol = symbolToDefine(asm, word, token);
  symbol.type = elf.STT_OBJECT;
  symbol.size = { expression: size, place: asm.place(token) };
  symbol.binding ??= common ? elf.STB_GLOBAL : elf.STB_LOCAL;
  if (isLds || (common && symbol.binding !== elf.STB_LOCAL)) {
    symbol.common = common;
    symbol.offset = alignment;
    return;
  }
  const { section } = asm;
  asm.section = standardSection(asm, '.bss');
  align(asm, alignment);
  asm.symbols.label(symbol);
  asm.reserve(size);
  asm.section = section;
}

/** `alias, target`. A target that is named only through the alias is weak, and the alias is in no symbol table. */
function weakReference(asm: Assembler): void {
  const { symbols, line } = asm;
  const token = line.at;
  const word = asm.name();
  asm.expect(COMMA);
  const named = asm.name();
  const alias = symbolToDefine(asm, word, token);
  symbols.of(named);
  asm.atEnd.push(() => {
    if (alias.isDefined)
      throw new Refusal(`'${alias.name}' is a weak reference, and cannot be defined`, alias.definition as Place);
    alias.isReplaced = true;
    alias.weakTarget = symbols.of(named);
    // The target may be an earlier alias that nothing had used until now.
    for (let each = alias; each.weakTarget && each.isKept && !each.isDefined; each = each.weakTarget) {
      const target = each.weakTarget;
      if (!target.isKept && !target.isListed) target.binding = elf.STB_WEAK;
      symbols.set(each, new Reference(target));
    }
  });
}

export const SYMBOLS: Directives = {
  '.set': set(true),
  '.equ': set(true),
  '.equiv': set(false),
  '.globl': attribute('binding', elf.STB_GLOBAL),
  '.global': attribute('binding', elf.STB_GLOBAL),
  '.weak': attribute('binding', elf.STB_WEAK),
  '.weakref': weakReference,
  '.local': attribute('binding', elf.STB_LOCAL),
  '.hidden': attribute('visibility', elf.STV_HIDDEN),
  '.protected': attribute('visibility', elf.STV_PROTECTED),
  '.internal': attribute('visibility', elf.STV_INTERNAL),
  '.extern': (asm) => asm.skipRest(),
  '.no_dead_strip': (asm) => asm.skipRest(),
  '.cg_profile': (asm) => asm.skipRest(),
  '.addrsig'() {},
  '.addrsig_sym': (asm) => void asm.name(),
  '.type'(asm) {
    const { line } = asm;
    const symbol = listedSymbol(asm);
    line.skip(COMMA);
    if (!line.skip(AT)) line.skip(PERCENT);
    const name = lowerCaseOf(asm.name());
    if (name === 'gnu_unique_object') Object.assign(symbol, { type: elf.STT_OBJECT, binding: elf.STB_GNU_UNIQUE });
    else symbol.type = TYPES.get(name) ?? asm.fail('expected @function, @object or @notype', line.at - 1);
  },
  '.size'(asm) {
    const symbol = asm.symbols.of(asm.name());
    asm.expect(COMMA);
    const place = asm.place(asm.line.at, asm.line.count - 1);
    symbol.size = { expression: asm.expression(), place };
  },
  '.comm': (asm) => variable(asm, elf.SHN_COMMON, 1),
  '.common': (asm) => variable(asm, elf.SHN_COMMON, 1),
  '.lcomm': (asm) => variable(asm, 0, 1),
  '.amdgpu_lds': (asm) => variable(asm, elf.SHN_AMDGPU_LDS, 4),
  '.reloc'(asm: Assembler) {
    const { line, section } = asm;
    const place = asm.place(line.at);
    const where = asm.expression();
    asm.expect(COMMA);
    const name = asm.name().text;
    const type = relocationType(
      name.replace(/^BFD_RELOC_(?:(NONE)|(\d+))$/, (_, none, bits) => `R_AMDGPU_${none ?? `ABS${bits}`}`),
    );
    if (type === undefined) asm.fail(`there is no relocation ${name}`, line.at - 1);
    const expression = line.skip(COMMA) ? asm.expression() : 0;
    asm.defer({ kind: 'relocation', section, offset: 0, size: 0, expression, place, forced: { where, type } });
  },
};
