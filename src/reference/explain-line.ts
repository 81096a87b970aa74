import { SourceError } from '../base/errors.ts';
import { utf8Bytes } from '../base/output.ts';
import { waitsOf } from '../codec/counters.ts';
import { type Machine, type Mode, machineFor } from '../codec/machine.ts';
import { matrixLayout } from '../describe/matrix-layout.ts';
import { entriesOf } from '../describe/modifier-entries.ts';
import { entryText, modifierReading } from '../describe/modifier-meanings.ts';
import { operandReading, operandSummary, plainRole, waitWords } from '../describe/operand-meanings.ts';
import type { Scope } from '../lexer/expression.ts';
import { AT, END, WORD } from '../lexer/tokens.ts';
import { Encoder } from '../syntax/encoder.ts';
import { registersOf, usedOperands } from '../syntax/operand-info.ts';
import { likeliest, namesOf, type Speaker } from './audience.ts';
import { descriptionOf, effectsOf } from './explain-instruction.ts';
import { familyOf, modifierName, operandName } from './notation.ts';
import { encoded, type ParsedLine, parseLine, printForm } from './parsed-line.ts';
import type { LineExplanation, LinePart } from './records.ts';
import { operandsOfHalf } from './rows.ts';

/** Modifiers whose usual value says something that a reader may not expect. */
const SPEAKS_WHEN_OMITTED = /^(op_sel_hi|pattern)$/;

const blank = (text: string): string => ' '.repeat(text.length);

/** The instruction alone, in ASCII and in its own columns, so that offsets in bytes are offsets in the line. */
export function instructionIn(line: string): string {
  return line
    .replace(/[\u00a0\ufeff\r\n]/g, ' ')
    .replace(/[^\0-\x7f]/g, '?')
    .replace(/^(\s*[\w.$]+:(?=\s|$|[a-z]+_))+/, blank);
}

/** Every name is a label that is defined elsewhere. */
const LABELS: Scope = {
  read(line) {
    line.at++;
    while (line.kind() === AT && line.nextKind() === WORD) line.at += 2;
    return { depth: 0 };
  },
  resolve: (line, _, token) => line.fail('this needs a number', token),
  defines: () => false,
};

/** With no symbols at hand, only a branch or a relocation may name one: any other unknown word is likely a slip. */
function parseAlone(machine: Machine, text: string): ParsedLine | undefined {
  const parsed = parseLine(machine, text, LABELS);
  return parsed?.fixup?.kind === 'literal' && !parsed.line.kinds.slice(0, parsed.line.kinds.indexOf(END)).includes(AT)
    ? undefined
    : parsed;
}

function partsOf(machine: Machine, source: string, parsed: ParsedLine): LinePart[] {
  const { form, words, line, tokens, fixup } = parsed;
  const last = line.kinds.indexOf(END);
  const spanOf = (first: number, next: number): Pick<LinePart, 'text' | 'range'> => {
    const start = line.starts[first];
    const text = source
      .slice(start, line.starts[next])
      .replace(/\/\*.*/, '')
      .replace(/[\s,]+$/, '');
    return { text, range: { start, end: start + text.length } };
  };
  const endOf = (index: number): number => tokens.slice(index + 1).find((token) => token >= 0) ?? last;
  const mnemonic = (name: string, first: number): LinePart => {
    const explanation = descriptionOf(machine, name)?.summary ?? '';
    return { category: 'mnemonic', name, role: name, ...spanOf(first, first + 1), explanation };
  };
  const parts = [mnemonic(form.mnemonic, 0)];

  for (const [index, operand] of form.operands.entries()) {
    const { kind, role, options } = operand.spec;
    if (kind === 'second') parts.push(mnemonic(options.text as string, tokens[index] + 2));
    if (kind === 'second' || tokens[index] === endOf(index)) continue;
    const name = operandName(operand, operandsOfHalf(form, role.endsWith('Y') ? 'Y' : 'X'));
    const waits = kind === 'immediate' ? waitsOf(machine, form) : [];
    const { generation } = machine.processor.architecture;
    let explanation = waits
      .map(({ counter, count }) =>
        count(words) >= counter.most
          ? `It does not wait for \`${counter.name}\`.`
          : waitWords(counter.name, count(words), generation),
      )
      .join(' ');
    if (fixup && fixup.start >= tokens[index] && fixup.start < endOf(index)) {
      explanation = `${operandSummary(operand, form)} The assembler or linker fills it in from the symbol.`;
    }
    explanation ||= operandReading(machine, form, operand, words);
    parts.push({
      category: 'operand',
      name,
      role: plainRole(operand),
      ...spanOf(tokens[index], endOf(index)),
      explanation,
    });
  }

  const omitted: LinePart[] = [];
  for (const [i, modifier] of form.modifiers.entries()) {
    const index = form.operands.length + i;
    const entries = entriesOf(modifier);
    const own =
      tokens[index] < 0 ? [] : Array.from({ length: endOf(index) - tokens[index] }, (_, at) => tokens[index] + at);
    const firsts = entries.map(({ name }) =>
      entries.length === 1 ? own[0] : own.find((token) => [name, `no${name}`].includes(line.words[token].text)),
    );
    for (const [at, entry] of entries.entries()) {
      const first = firsts[at];
      const text = entryText(entry, words);
      if (first === undefined && !text && !SPEAKS_WHEN_OMITTED.test(entry.name)) continue;
      const { text: explanation, lanes } = modifierReading(entry, form, words);
      const part = {
        category: 'modifier',
        name: modifierName(entry, form),
        role: entry.name,
        explanation,
        ...(lanes && { lanes }),
      } as const;
      if (first === undefined) omitted.push({ ...part, text: text || entry.name, range: null });
      else
        parts.push({
          ...part,
          ...spanOf(
            first,
            Math.min(endOf(index), ...firsts.filter((one): one is number => one !== undefined && one > first)),
          ),
        });
    }
  }
  return [...parts.sort((a, b) => (a.range?.start ?? 0) - (b.range?.start ?? 0)), ...omitted];
}

/** Undefined if the line does not assemble on this machine. `scope` gives symbols their values. */
export function explainOn(
  machine: Machine,
  line: string,
  processors: readonly string[],
  scope?: Scope,
): LineExplanation | undefined {
  const source = instructionIn(line);
  const parsed = scope ? parseLine(machine, source, scope) : parseAlone(machine, source);
  if (!parsed) return undefined;
  const { form, words, fixup } = parsed;
  const written = source.slice(0, parsed.line.starts[parsed.line.kinds.indexOf(END)]).trim();
  const used = usedOperands(machine, form, words);
  const [reads, writes] = [registersOf(used, 'reads'), registersOf(used, 'writes')];
  return {
    kind: 'line',
    line,
    target: machine.processor.name,
    waveSize: machine.wave64 ? 64 : 32,
    processors,
    encoding: familyOf(form),
    ...encoded(parsed, fixup ? written : (printForm(form, words) ?? written)),
    formula: form.operands.some(({ spec }) => spec.kind === 'second')
      ? null
      : (descriptionOf(machine, form.mnemonic)?.formula ?? null),
    parts: partsOf(machine, source, parsed),
    ...effectsOf(machine, [form], words),
    reads: [...reads],
    writes: [...writes],
    matrix: matrixLayout(machine, form, words) ?? null,
  };
}

function errorOn(machine: Machine, source: string): SourceError {
  const encoder = new Encoder(machine);
  encoder.encode(utf8Bytes(source), 0, source.length);
  return new SourceError(encoder.error.message, 1, encoder.error.offset + 1);
}

/** `speakers` all know the mnemonic. Where the mode leaves the wave size open, the line may decide it. */
export function explainLine(speakers: readonly Speaker[], line: string, mode: Mode): LineExplanation {
  const source = instructionIn(line);
  const takers = speakers.flatMap((speaker): Speaker[] => {
    const { processor } = speaker.machine;
    if (parseAlone(speaker.machine, source)) return [speaker];
    if (mode.wave64 !== undefined || processor.waveSizes.length === 1) return [];
    const machine = machineFor(processor, { ...mode, wave64: !speaker.machine.wave64 });
    return parseAlone(machine, source) ? [{ ...speaker, machine }] : [];
  });
  if (takers.length > 0) {
    const { machine } = likeliest(takers, (one) => one.machine.processor);
    return explainOn(machine, line, namesOf(takers)) as LineExplanation;
  }
  const failures = speakers.map(({ machine }) => ({ machine, error: errorOn(machine, source) }));
  const furthest = Math.max(...failures.map(({ error }) => error.column));
  const { machine, error } = likeliest(
    failures.filter((one) => one.error.column === furthest),
    (one) => one.machine.processor,
  );
  if (speakers.length > 1) error.message += ` (on ${machine.processor.name}; no other processor takes the line either)`;
  throw error;
}
