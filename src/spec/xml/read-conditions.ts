// Conditions have two spellings: `<Expression Type="Operator">` with its kin, and `<op>`, `<id>`, `<lit>` and `<ty>`.
import { type Expression, type FieldReference, OPERATORS } from '../conditions.ts';
import type { XmlElement } from './tree.ts';

interface Node {
  readonly element: XmlElement;
  readonly kind: 'operator' | 'name' | 'literal';
  readonly text: string;
  readonly operands: readonly Node[];
}

/** Empty for types and comments, which do not change a value. */
function nodesOf(element: XmlElement): Node[] {
  const node = (kind: Node['kind'], text: string | undefined, inner: XmlElement[] = []): Node[] => [
    { element, kind, text: text ?? element.fail(`<${element.tag}> is empty`), operands: inner.flatMap(nodesOf) },
  ];
  const { tag, attributes, children } = element;
  const spelling = tag === 'Expression' ? attributes.Type : tag;
  switch (spelling) {
    case 'op':
      return attributes.type === ':comment' ? [] : node('operator', attributes.type, children);
    case 'id':
      return node('name', attributes.val);
    case 'lit':
      return node('literal', attributes.val);
    case 'Operator':
      return node('operator', element.one('Operator').text, element.one('Subexpressions').children);
    case 'Id':
      return node('name', element.one('Label').text);
    case 'Literal':
      return node('literal', element.one('Value').text);
    case 'ty':
    case 'type':
    case 'ReturnType':
    case 'ValueType':
    case 'Comment':
      return [];
    default:
      return element.fail(`a condition cannot hold '${spelling ?? tag}'`);
  }
}

/** `INST.SOP1.SSRC0` as its three names. */
function pathOf(node: Node): string[] {
  if (node.kind === 'name') return [node.text];
  return node.text === '.fieldderef'
    ? node.operands.flatMap(pathOf)
    : node.element.fail('expected the name of a field');
}

function expressionOf(node: Node, isDefined: (reference: FieldReference) => boolean): Expression {
  const { element, kind, text } = node;
  if (kind === 'literal') {
    // The CDNA 4 file writes "always" as a literal without a value.
    if (text === '') return 1;
    return /^(-?\d+|0x[\da-f]+)$/i.test(text) ? Number(text) : element.fail(`'${text}' is not a whole number`);
  }
  if (kind === 'name' || text === '.fieldderef') {
    const path = pathOf(node);
    const reference = { field: path.at(-1) ?? '', encoding: path.at(-2) ?? '' };
    return isDefined(reference) ? reference : element.fail(`the condition tests ${path.join('.')}, which is no field`);
  }
  if (!Object.hasOwn(OPERATORS, text)) element.fail(`the operator '${text}' is not supported in a condition`);
  const members = (operand: Node): readonly Node[] =>
    operand.text === '.cons_array' && text.endsWith('within') ? operand.operands : [operand];
  const operands = node.operands.flatMap(members).map((operand) => expressionOf(operand, isDefined));
  const [least, most] = OPERATORS[text];
  if (operands.length < least || operands.length > most) element.fail(`'${text}' has ${operands.length} operands`);
  return { operator: text, operands };
}

/** The expression of an `<EncodingCondition>`. */
export function readExpression(condition: XmlElement, isDefined: (reference: FieldReference) => boolean): Expression {
  const holder = condition.optional('ConditionExpression') ?? condition.one('CondtionExpression');
  const [node] = holder.children.flatMap(nodesOf);
  return node ? expressionOf(node, isDefined) : holder.fail('the condition is empty');
}
