// The symbolic operands of scalar control instructions: hwreg(), sendmsg(), gpr_idx() and versions.
import { hex32 } from '../base/hex.ts';
import { nearest } from '../base/nearest.ts';
import { parseRange, refuseNumber } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { CLOSE, CLOSE_CURLY, COLON, COMMA, OPEN, OPEN_CURLY } from '../lexer/tokens.ts';
import type { Words } from '../model/bits.ts';
import type { Names } from '../model/names.ts';
import type { Draft } from './draft.ts';
import { Immediate } from './simple-operands.ts';

/** A name from a list, or a number up to `max`. */
function parseNamed(line: Line, what: string, names: Names, max: number): number {
  if (!line.atKeyword() || names.find(line.word()) !== undefined) return parseRange(line, what, 0, max, names);
  const guess = nearest(line.word(), names.all().keys());
  return refuseNumber(
    line,
    `${line.word()} is not ${what} of this processor${guess ? `; did you mean ${guess}?` : ''}`,
  );
}

/** Some bits of a hardware register: its number, the first bit, and how many. */
export class HardwareRegister extends Immediate {
  private readonly names = this.dialect.names('hwreg');

  override print(words: Words): string {
    const value = this.read(words);
    const offset = (value >> 6) & 31;
    const size = (value >> 11) + 1;
    return `hwreg(${this.names.nameOf(value & 63) ?? value & 63}${size === 32 && offset === 0 ? '' : `, ${offset}, ${size}`})`;
  }

  override parse(line: Line, draft: Draft): boolean {
    const given: Record<string, number> = {};
    const read = (name: string): boolean => {
      if (name in given) return line.fail(`${name} is given twice`);
      if (name === 'id') given.id = parseNamed(line, 'a hardware register', this.names, 63);
      else given[name] = name === 'size' ? parseRange(line, 'the size', 1, 32) : parseRange(line, 'the offset', 0, 31);
      return !Number.isNaN(given[name]);
    };
    if (line.skipPrefix('hwreg', OPEN)) {
      if (!read('id') || (line.skip(COMMA) && !(read('offset') && line.expect(COMMA) && read('size')))) return false;
      if (!line.expect(CLOSE)) return false;
    } else if (line.skip(OPEN_CURLY)) {
      while (!line.skip(CLOSE_CURLY)) {
        if (Object.keys(given).length && !line.expect(COMMA)) return false;
        const name = ['id', 'offset', 'size'].find((one) => line.skipPrefix(one, COLON));
        if (!name) return line.fail('expected id:, offset: or size:');
        if (!read(name)) return false;
      }
    } else {
      return super.parse(line, draft);
    }
    return draft.set(this.field, (given.id ?? 0) | ((given.offset ?? 0) << 6) | (((given.size ?? 32) - 1) << 11));
  }
}

/**
 * A message, with an operation and a stream where the encoding has those. A list named after a message holds its
 * operations, and the list `streams` the operations that take a stream.
 */
export class Message extends Immediate {
  private readonly names = this.dialect.names('messages');

  override print(words: Words): string {
    const [whole, id, operation, stream] = ['value', 'id', 'operation', 'stream'].map((name) => this.read(words, name));
    const name = this.names.nameOf(id);
    if (name) {
      const operations = this.dialect.names(name);
      const operationName = operations.nameOf(operation);
      if (operationName && this.takesStream(operationName)) return `sendmsg(${name}, ${operationName}, ${stream})`;
      if (operationName && !stream) return `sendmsg(${name}, ${operationName})`;
      if (!operations.all().size && !operation && !stream) return `sendmsg(${name})`;
    }
    return (id | (operation << 4) | (stream << 8)) === whole
      ? `sendmsg(${id}, ${operation}, ${stream})`
      : String(whole);
  }

  override parse(line: Line, draft: Draft): boolean {
    if (!line.skipPrefix('sendmsg', OPEN)) return super.parse(line, draft);
    // A message given by name is held to what that message takes; one given by number, only to the fields' widths.
    const strict = this.names.find(line.word()) !== undefined;
    const id = parseNamed(line, 'a message', this.names, this.spec.fields.operation ? 15 : 255);
    if (Number.isNaN(id)) return false;
    const operations = this.dialect.names(this.names.nameOf(id) ?? '');
    let operation = 0;
    let stream = 0;
    if (line.skip(COMMA)) {
      const token = line.at;
      operation = parseNamed(line, 'an operation', operations, 7);
      if (Number.isNaN(operation)) return false;
      const name = operations.nameOf(operation);
      if (strict && !name) return line.fail('the message has no such operation', token);
      if (line.skip(COMMA)) {
        if (strict && !this.takesStream(name ?? '')) return line.fail('this operation takes no stream');
        stream = parseRange(line, 'the stream', 0, 3);
      }
    } else if (strict && operations.all().size) {
      return line.fail('this message needs an operation');
    }
    return !Number.isNaN(stream) && line.expect(CLOSE) && draft.set(this.field, id | (operation << 4) | (stream << 8));
  }

  private takesStream(operation: string): boolean {
    return this.dialect.names('streams').find(operation) !== undefined;
  }
}

const INDEXED_OPERANDS = ['SRC0', 'SRC1', 'SRC2', 'DST'];

/** Which operands of vector instructions are indexed by m0. */
export class IndexMode extends Immediate {
  override print(words: Words): string {
    const value = this.read(words);
    return value > 15 ? hex32(value) : `gpr_idx(${INDEXED_OPERANDS.filter((_, bit) => (value >> bit) & 1).join(',')})`;
  }

  override parse(line: Line, draft: Draft): boolean {
    if (!line.skipPrefix('gpr_idx', OPEN)) return this.store(draft, parseRange(line, 'the index mode', 0, 15));
    let value = 0;
    while (!line.skip(CLOSE)) {
      if (value && !line.expect(COMMA)) return false;
      const bit = INDEXED_OPERANDS.indexOf(line.word());
      if (bit < 0) return line.fail(`expected one of ${INDEXED_OPERANDS.join(', ')}`);
      if ((value >> bit) & 1) return line.fail(`${line.word()} is given twice`);
      value |= 1 << bit;
      line.at++;
    }
    return draft.set(this.field, value);
  }
}

const FIRST_VERSION_FLAG = 0x2000;

/** The version of the microcode that a program is for, and flags above it. */
export class Version extends Immediate {
  private readonly names = this.dialect.names('versions');

  override print(words: Words): string {
    const value = this.read(words);
    if (value & (FIRST_VERSION_FLAG - 0x100)) return hex32(value);
    let text = this.names.nameOf(value & 0xff) ?? String(value & 0xff);
    for (let flag = FIRST_VERSION_FLAG; flag <= value; flag *= 2) {
      if (value & flag) text = `${text.includes('|') ? `(${text})` : text}|${this.names.nameOf(flag)}`;
    }
    return text;
  }

  override parse(line: Line, draft: Draft): boolean {
    return this.store(draft, parseRange(line, 'the version', -0x8000, 0xffff, this.names));
  }
}
