import type { Integer } from '../../lexer/operators.ts';
import { COMMA, END } from '../../lexer/tokens.ts';
import type { Assembler } from '../assembler.ts';
import type { Block } from '../reader.ts';
import type { Directives } from './index.ts';

type Test = (asm: Assembler) => boolean;

const not =
  (test: Test): Test =>
  (asm) =>
    !test(asm);
const number =
  (holds: (value: Integer) => boolean): Test =>
  (asm) =>
    holds(asm.integer());
const isNonZero: Test = (asm) => asm.integer() !== 0;

function isDefined(asm: Assembler): boolean {
  const symbol = asm.symbols.find(asm.name());
  if (!symbol?.isDefined) return false;
  // Source for version 3 and later may use the old names for the target's version, or define them if it finds none.
  return symbol.isListed || !symbol.name.startsWith('.option.') || asm.target.abi !== 'hsa' || asm.target.version < 3;
}

function isBlank(asm: Assembler): boolean {
  const blank = asm.line.kind() === END;
  asm.skipRest();
  return blank;
}

function textsAreEqual(asm: Assembler): boolean {
  const { line } = asm;
  const first = line.at;
  while (line.kind() !== END && line.kind() !== COMMA) line.at++;
  const left = line.text(first, line.at);
  asm.expect(COMMA);
  const right = line.text();
  asm.skipRest();
  return left === right;
}

function stringsAreEqual(asm: Assembler): boolean {
  const left = asm.string();
  asm.expect(COMMA);
  return left === asm.string();
}

/** A condition that is wrong takes no branch, so that one fault gives one message. */
function decide(asm: Assembler, test: Test): boolean | undefined {
  try {
    const holds = test(asm);
    asm.expectEnd();
    return holds;
  } catch (error) {
    return asm.recover(error);
  }
}

function open(test: Test): (asm: Assembler) => void {
  return (asm) => {
    asm.conditionals.push({ place: asm.place(asm.directive), hasElse: false });
    const holds = decide(asm, test);
    if (!holds) skip(asm, holds === false);
  };
}

/** Passes over lines: to the `.endif`, or if `seeks` to a branch that holds. */
function skip(asm: Assembler, seeks: boolean): void {
  for (let name = asm.skipBranch(CONDITIONAL); name !== '.endif'; name = asm.skipBranch(CONDITIONAL)) {
    if (name === undefined) return;
    asm.line.at = 1;
    asm.directive = 0;
    try {
      beginBranch(asm, name === '.else');
    } catch (error) {
      asm.recover(error);
    }
    if (!seeks) continue;
    const holds = name === '.else' || decide(asm, isNonZero);
    if (holds) return;
    seeks = holds === false;
  }
  asm.conditionals.pop();
}

function beginBranch(asm: Assembler, isElse: boolean): void {
  const conditional = asm.conditionals.at(-1) ?? asm.fail('this follows no .if', asm.directive);
  if (conditional.hasElse) asm.fail('this follows the .else of its .if', asm.directive);
  conditional.hasElse = isElse;
}

const OPENERS: Directives = {
  '.if': open(isNonZero),
  '.ifne': open(isNonZero),
  '.ifeq': open(not(isNonZero)),
  '.ifgt': open(number((value) => value > 0)),
  '.ifge': open(number((value) => value >= 0)),
  '.iflt': open(number((value) => value < 0)),
  '.ifle': open(number((value) => value <= 0)),
  '.ifdef': open(isDefined),
  '.ifndef': open(not(isDefined)),
  '.ifnotdef': open(not(isDefined)),
  '.ifb': open(isBlank),
  '.ifnb': open(not(isBlank)),
  '.ifc': open(textsAreEqual),
  '.ifnc': open(not(textsAreEqual)),
  '.ifeqs': open(stringsAreEqual),
  '.ifnes': open(not(stringsAreEqual)),
};

const CONDITIONAL: Block = { openers: Object.keys(OPENERS), closers: ['.endif'], dividers: ['.else', '.elseif'] };

// These are met only at the end of a branch that was taken.
export const CONDITIONALS: Directives = {
  ...OPENERS,
  '.elseif'(asm) {
    beginBranch(asm, false);
    skip(asm, false);
  },
  '.else'(asm) {
    beginBranch(asm, true);
    asm.attempt(() => asm.expectEnd());
    skip(asm, false);
  },
  '.endif'(asm) {
    if (!asm.conditionals.pop()) asm.fail('this follows no .if', asm.directive);
    asm.expectEnd();
  },
};
