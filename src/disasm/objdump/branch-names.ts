import { hexDigits } from '../../base/hex.ts';
import { type Output, utf8Bytes } from '../../base/output.ts';
import { countUpTo } from '../../base/search.ts';
import { ET_REL, STT_NOTYPE } from '../../elf/constants.ts';
import type { Section } from '../../elf/elf-file.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { writeHex } from '../hex.ts';
import type { BranchNames } from '../lines.ts';
import { type Mark, marksIn, type Rename } from '../marks.ts';

const OPENING = utf8Bytes(' <');
const [CLOSING] = utf8Bytes('>');
const PLUS_HEX = utf8Bytes('+0x');

/** LLVM's addresses are unsigned, so one below zero sorts above all others. */
export function unsignedOrder(address: number): number {
  return address < 0 ? address + 2 ** 53 : address;
}

/** Sorted marks, for finding the nearest one below an address. */
class MarkIndex {
  readonly #marks: readonly Mark[];
  readonly #addresses: Float64Array;

  constructor(marks: readonly Mark[]) {
    this.#marks = marks;
    this.#addresses = new Float64Array(marks.map(({ address }) => address));
  }

  below(address: number): Mark | undefined {
    const count = countUpTo(this.#addresses, address);
    return count > 0 ? this.#marks[count - 1] : undefined;
  }

  addressAbove(address: number): number {
    return this.#marks[countUpTo(this.#addresses, address)]?.address ?? Number.POSITIVE_INFINITY;
  }
}

/** As llvm-objdump: a symbol with no type becomes the operand, and other targets get `<symbol+0x…>`. */
export class SymbolNames implements BranchNames {
  readonly #object: CodeObject;
  readonly #section: Section;
  readonly #rename: Rename | undefined;
  readonly #own: MarkIndex;
  readonly #labels = new Map<number, Mark>();
  readonly #others = new Map<Section | undefined, MarkIndex>();
  /** Most jumps stay in one function: its addresses, and how a remark on them starts. */
  #nearStart = 0;
  #nearEnd = 0;
  #nearRemark: Uint8Array = OPENING;

  constructor(object: CodeObject, section: Section, marks: readonly Mark[], rename: Rename | undefined) {
    this.#rename = rename;
    this.#object = object;
    this.#section = section;
    this.#own = new MarkIndex(marks);
    this.#others.set(section, this.#own);
    for (const mark of marks.toReversed()) if (mark.type === STT_NOTYPE) this.#labels.set(mark.address, mark);
  }

  writeLabel(target: number, output: Output): number {
    const label = this.#labels.size > 0 && this.#labels.get(unsignedOrder(this.#section.address + target));
    if (!label) return 0;
    output.append(label.operand);
    return label.operand.length;
  }

  writeRemark(target: number, output: Output): void {
    const address = this.#section.address + target;
    if (address > this.#nearStart && address < this.#nearEnd) {
      output.append(this.#nearRemark);
      writeHex(output, address - this.#nearStart);
      output.byte(CLOSING);
    } else {
      this.#writeFarRemark(target, address, output);
    }
  }

  #writeFarRemark(target: number, address: number, output: Output): void {
    const isInside = target >= 0 && target < this.#section.size;
    const mark = isInside ? this.#own.below(address) : this.#nearestOutside(unsignedOrder(address));
    if (!mark) return;
    const name = mark.shown(this.#rename);
    const remark = new Uint8Array(OPENING.length + name.length + PLUS_HEX.length);
    remark.set(OPENING);
    remark.set(name, OPENING.length);
    remark.set(PLUS_HEX, OPENING.length + name.length);
    const distance = address - mark.address;
    output.append(distance === 0 ? remark.subarray(0, -PLUS_HEX.length) : remark);
    if (distance > 0) writeHex(output, distance);
    else if (distance < 0) output.text(hexDigits(BigInt.asUintN(64, BigInt(distance))));
    output.byte(CLOSING);
    if (!isInside) return;
    this.#nearStart = mark.address;
    this.#nearEnd = Math.min(this.#own.addressAbove(address), this.#section.address + this.#section.size);
    this.#nearRemark = remark;
  }

  /** In a linked object the target may be in another section. Symbols of no section are the last resort. */
  #nearestOutside(address: number): Mark | undefined {
    const { type, sections } = this.#object.elf;
    const below = type === ET_REL ? [this.#section] : sections.filter((each) => each.address <= address);
    const highest = below.reduce((most, each) => Math.max(most, each.address), 0);
    const candidates = below.filter((each) => each.address === highest).sort((a, b) => a.size - b.size);
    for (const section of [...candidates.reverse(), undefined]) {
      const index = this.#others.get(section) ?? new MarkIndex(marksIn(this.#object, section));
      this.#others.set(section, index);
      const mark = index.below(address);
      if (mark) return mark;
    }
    return undefined;
  }
}
