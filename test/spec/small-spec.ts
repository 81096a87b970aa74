// A small specification in AMD's schema, for an architecture that does not exist.

const tag = (name: string, ...content: (string | number)[]) => `<${name}>${content.join('')}</${name.split(' ')[0]}>\n`;

/** Both spellings of conditions. */
export const SPELLINGS = {
  long: {
    op: (name: string, ...operands: string[]) =>
      tag(
        'Expression Type="Operator"',
        tag('Operator', name),
        tag('Subexpressions', ...operands, tag('Expression Type="ReturnType"')),
      ),
    id: (name: string) => tag('Expression Type="Id"', tag('Label', name)),
    lit: (value: number) => tag('Expression Type="Literal"', tag('Value', value)),
  },
  short: {
    op: (name: string, ...operands: string[]) =>
      tag(`op type="${name}"`, ...operands, '<ty><t base="U" size="1"/></ty>'),
    id: (name: string) => `<id val="${name}"/>`,
    lit: (value: number) => tag(`lit val="${value}"`, '<ty><t base="I" size="32"/></ty>'),
  },
};

const field = (name: string, offset: number, bits: number, padding = '') =>
  tag(
    'Field',
    tag('FieldName', name),
    tag('BitLayout', tag('Range', tag('BitCount', bits), tag('BitOffset', offset), padding)),
  );

const operand = (name: string, type: string, bits: number, written = false) =>
  tag(
    `Operand Input="${!written}" Output="${written}"`,
    tag('FieldName', name),
    tag('OperandType', type),
    tag('OperandSize', bits),
  );

const form = (encoding: string, id: number, opcode: number, ...operands: string[]) =>
  tag(
    'InstructionEncoding',
    tag('EncodingName', encoding),
    tag(`EncodingCondition Id="${id}"`, 'default'),
    tag('Opcode Radix="10"', opcode),
    tag('Operands', ...operands),
  );

const value = (name: string, number: number) => tag('PredefinedValue', tag('Name', name), tag('Value', number));

/** `1010 OP:4 ... DST:4 SRC:8`. A source of 254 or 255 asks for a literal of two words or one, and of 200 to 253 for nothing. */
export function smallSpec(spelling: keyof typeof SPELLINGS = 'short', name = 'AMD Tiny 1'): string {
  const { op, id, lit } = SPELLINGS[spelling];
  const source = op('.fieldderef', op('.fieldderef', id('INST'), id('ALU')), id('SRC'));
  const condition = (number: number, expression: string) =>
    tag(
      'EncodingCondition',
      tag('ConditionName', 'default'),
      tag('ConditionId', number),
      tag('CondtionExpression', expression),
    );
  const encoding = (title: string, bits: number, conditions: string[], ...fields: string[]) =>
    tag(
      'Encoding Order="0"',
      tag('EncodingName', title),
      tag('BitCount', bits),
      tag('EncodingIdentifierMask Radix="16"', 'ff000000'),
      tag('EncodingIdentifiers', tag('EncodingIdentifier Radix="2"', (0xa1000000).toString(2))),
      tag('EncodingConditions', ...conditions),
      tag(
        'MicrocodeFormat',
        tag(
          'BitMap',
          field('ENCODING', 28, 4),
          field('OP', 24, 4),
          field('FAST', 16, 1),
          field('SRC', 0, 8),
          field('DST', 8, 4, tag('Padding', tag('BitCount', 1), tag('Value Radix="2"', 0))),
          ...fields,
        ),
      ),
    );
  const destination = operand('DST', 'OPR_REG', 64, true);
  return tag(
    'Spec',
    tag('Document', tag('ReleaseDate', '2026-01-01'), tag('SchemaVersion', '1.2.0')),
    tag(
      'ISA',
      tag('Architecture', tag('ArchitectureName', name), tag('ArchitectureId', 77)),
      tag(
        'Encodings',
        encoding('ENC_ALU', 32, [
          condition(0, lit(1)),
          condition(
            1,
            op(
              '&amp;&amp;',
              op('.notwithin', source, op('.cons_array', lit(254), lit(255))),
              op('&lt;', source, lit(200)),
            ),
          ),
        ]),
        encoding('ALU_LITERAL', 64, [condition(2, op('==', source, lit(255)))], field('LITERAL', 32, 32)),
        encoding('ALU_LITERAL64', 96, [condition(3, op('==', source, lit(254)))], field('LITERAL64', 32, 64)),
      ),
      tag(
        'Instructions',
        tag(
          'Instruction',
          tag('InstructionName', 'T_MOV'),
          tag('AliasedInstructionNames', tag('InstructionName', 'T_COPY')),
          tag('Description', 'Copies a &amp; b.'),
          tag(
            'InstructionEncodings',
            form('ENC_ALU', 1, 1, destination, operand('SRC', 'OPR_REG', 32)),
            form('ALU_LITERAL', 2, 1, destination, operand('LITERAL', 'OPR_REG', 32)),
            form('ALU_LITERAL64', 3, 1, destination, operand('LITERAL64', 'OPR_REG', 64)),
          ),
          tag('FunctionalGroup', tag('Name', 'SALU'), tag('FunctionalSubgroups', tag('Subgroup', 'STATIC'))),
        ),
        tag(
          'Instruction',
          tag('InstructionFlags', tag('IsProgramTerminator', 'TRUE')),
          tag('InstructionName', 'T_END'),
          tag('InstructionEncodings', form('ENC_ALU', 0, 2)),
        ),
      ),
      tag(
        'OperandTypes',
        tag(
          'OperandType IsPartitioned="false"',
          tag('OperandTypeName', 'OPR_REG'),
          tag('OperandPredefinedValues', ...[0, 1, 2, 3, 4].map((n) => value(`S${n}`, n))),
        ),
      ),
      tag('FunctionalGroups', tag('FunctionalGroup', tag('Name', 'SALU'), tag('Description', 'Scalar.'))),
      tag('FunctionalSubgroups', tag('FunctionalSubgroup', tag('Name', 'STATIC'))),
    ),
  );
}
