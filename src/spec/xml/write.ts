// Plain data to AMD's schema, in the spelling of version 1.0, which every reader of AMD's takes.
import type { Expression } from '../conditions.ts';
import {
  type DataFormat,
  type EncodingData,
  FLAG_TAGS,
  type FormData,
  type GroupData,
  type InstructionData,
  type InstructionFlags,
  type OperandTypeData,
  type PredefinedValue,
  resolved,
  type SpecData,
  type SpecField,
  type SpecRange,
} from '../data.ts';

/** A tag with its attributes, then its text or its children. Children that are false are left out. */
type Node = readonly [tag: string, content: string | number | readonly (Node | false | undefined)[]];

const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const escaped = (text: string | number): string => String(text).replace(/[&<>"]/g, (character) => ESCAPES[character]);

function print([tag, content]: Node, indent: string, lines: string[]): void {
  const end = `</${tag.split(' ', 1)[0]}>\n`;
  if (typeof content !== 'object') lines.push(`${indent}<${tag}>${escaped(content)}${end}`);
  else {
    lines.push(`${indent}<${tag}>\n`);
    for (const child of content) if (child) print(child, `${indent}  `, lines);
    lines.push(indent + end);
  }
}

/** A list that is left out where it is empty. */
const listOf = (tag: string, items: readonly Node[]): Node | false => items.length > 0 && [tag, items];
const texts = (tag: string, items: readonly string[]): Node[] => items.map((item) => [tag, item]);

function binary(words: readonly number[], bits: number): string {
  const digits = words.map((word) => word.toString(2).padStart(32, '0'));
  return digits.reverse().join('').padStart(bits, '0');
}

function valueNode({ name, description, value }: PredefinedValue): Node {
  return [
    'PredefinedValue',
    [
      ['Name', name],
      ['Description', description],
      ['Value', value],
    ],
  ];
}

function rangeNode({ offset, bits, padding }: SpecRange, order: number): Node {
  const digits = padding?.value.toString(2).padStart(padding.bits, '0') ?? '';
  const padded: Node | undefined = padding && [
    'Padding',
    [
      ['BitCount', padding.bits],
      ['Value Radix="2"', digits],
    ],
  ];
  return [`Range Order="${order}"`, [['BitCount', bits], ['BitOffset', offset], padded]];
}

function fieldNode({ name, description, ranges, isConditional, signedness, predefinedValues }: SpecField): Node {
  return [
    signedness ? `Field Signedness="${escaped(signedness)}"` : `Field IsConditional="${isConditional === true}"`,
    [
      ['FieldName', name],
      ['Description', description],
      [`BitLayout RangeCount="${ranges.length}"`, ranges.map(rangeNode)],
      listOf('FieldPredefinedValues', predefinedValues?.map(valueNode) ?? []),
    ],
  ];
}

const microcodeNode = (fields: readonly SpecField[]): Node => ['MicrocodeFormat', [['BitMap', fields.map(fieldNode)]]];

function operationNode(operator: string, operands: Node[]): Node {
  return [
    'Expression Type="Operator"',
    [
      ['Operator', operator],
      ['Subexpressions', operands],
    ],
  ];
}

function expressionNode(expression: Expression): Node {
  if (typeof expression === 'number') {
    const type: Node = [
      'ValueType Name="Base"',
      [
        ['BaseType', 'I'],
        ['Size', 32],
      ],
    ];
    return ['Expression Type="Literal"', [['Value', expression], type]];
  }
  if ('field' in expression) {
    const names = ['INST', expression.encoding, expression.field];
    return names
      .map((name): Node => ['Expression Type="Id"', [['Label', name]]])
      .reduce((owner, member) => operationNode('.fieldderef', [owner, member]));
  }
  const [first, ...others] = expression.operands.map(expressionNode);
  const isMembership = expression.operator.endsWith('within');
  return operationNode(expression.operator, [
    first,
    ...(isMembership ? [operationNode('.cons_array', others)] : others),
  ]);
}

function encodingNode(encoding: EncodingData): Node {
  const { name, order, bits, description, identifierMask, identifiers, conditions, fields } = encoding;
  const conditionNodes = conditions.map(
    ({ name, id, expression }): Node => [
      'EncodingCondition',
      [
        ['ConditionName', name],
        id !== undefined && ['ConditionId', id],
        ['CondtionExpression', [expressionNode(expression)]],
      ],
    ],
  );
  return [
    `Encoding Order="${order}"`,
    [
      ['EncodingName', name],
      ['BitCount', bits],
      ['EncodingIdentifierMask Radix="2"', binary(identifierMask, bits)],
      [
        'EncodingIdentifiers',
        texts(
          'EncodingIdentifier Radix="2"',
          identifiers.map((words) => binary(words, bits)),
        ),
      ],
      ['EncodingConditions', conditionNodes],
      ['Description', description],
      microcodeNode(fields),
    ],
  ];
}

function formNode({ encoding, condition, conditionId, opcode, operands }: FormData): Node {
  const operandNodes = resolved(operands).map((operand, index): Node => {
    const { field, type, format, bits, read, written, implicit, inMicrocode } = operand;
    const access = `Input="${read}" Output="${written}" IsImplicit="${implicit}"`;
    return [
      `Operand ${access} IsBinaryMicrocodeRequired="${inMicrocode}" Order="${index + 1}"`,
      [
        field !== null && ['FieldName', field],
        ['DataFormatName', format],
        ['OperandType', type],
        ['OperandSize', bits],
      ],
    ];
  });
  return [
    'InstructionEncoding',
    [
      ['EncodingName', encoding],
      [conditionId === undefined ? 'EncodingCondition' : `EncodingCondition Id="${conditionId}"`, condition],
      ['Opcode Radix="10"', opcode],
      ['Operands', operandNodes],
    ],
  ];
}

function instructionNode({ name, aliases, description, flags, group, subgroups, encodings }: InstructionData): Node {
  const flagNodes = Object.entries(FLAG_TAGS).map(
    ([flag, tag]): Node => [tag, flags[flag as keyof InstructionFlags] ? 'TRUE' : 'FALSE'],
  );
  return [
    'Instruction',
    [
      ['InstructionFlags', flagNodes],
      ['InstructionName', name],
      listOf('AliasedInstructionNames', texts('InstructionName', aliases)),
      ['Description', description],
      ['InstructionEncodings', encodings.map(formNode)],
      group !== null && ['FunctionalGroup', [['Name', group], ...texts('Subgroup', subgroups)]],
    ],
  ];
}

function formatNode({ name, description, dataType, bits, componentCount, components }: DataFormat): Node {
  return [
    'DataFormat',
    [
      ['DataFormatName', name],
      ['Description', description],
      ['DataType', dataType],
      ['BitCount', bits],
      ['ComponentCount', componentCount],
      ['DataAttributes', components.map((fields, order) => [`BitMap Order="${order}"`, fields.map(fieldNode)])],
    ],
  ];
}

function typeNode({ name, description, isPartitioned, subtypes, fields, predefinedValues }: OperandTypeData): Node {
  return [
    `OperandType IsPartitioned="${isPartitioned}"`,
    [
      ['OperandTypeName', name],
      ['Description', description],
      listOf('Subtypes', texts('Subtype', subtypes)),
      listOf('OperandPredefinedValues', resolved(predefinedValues).map(valueNode)),
      fields.length > 0 && microcodeNode(fields),
    ],
  ];
}

function groupsNode(tag: string, groups: readonly GroupData[]): Node {
  return [
    `${tag}s`,
    groups.map(({ name, description }) => [
      tag,
      [
        ['Name', name],
        ['Description', description],
      ],
    ]),
  ];
}

export function writeXml(data: SpecData): string {
  const { copyright, sensitivity, license, releaseDate, schemaVersion } = data.document;
  const document: Node[] = [
    ['Copyright', copyright],
    ['Sensitivity', sensitivity],
    ['License', license],
    ['ReleaseDate', releaseDate],
    ['SchemaVersion', schemaVersion],
  ];
  const isa: Node[] = [
    [
      'Architecture',
      [
        ['ArchitectureName', data.architecture.name],
        ['ArchitectureId', data.architecture.id],
      ],
    ],
    ['Encodings', data.encodings.map(encodingNode)],
    ['Instructions', data.instructions.map(instructionNode)],
    ['DataFormats', resolved(data.dataFormats).map(formatNode)],
    ['OperandTypes', data.operandTypes.map(typeNode)],
    groupsNode('FunctionalGroup', data.functionalGroups),
    groupsNode('FunctionalSubgroup', data.functionalSubgroups),
  ];
  const lines: string[] = [];
  print(
    [
      'Spec',
      [
        ['Document', document],
        ['ISA', isa],
      ],
    ],
    '',
    lines,
  );
  return lines.join('');
}
