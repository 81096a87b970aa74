import { PRECEDENCE } from './term.ts';

type OperatorKind =
  | 'prefix'
  | 'postfix'
  | 'binary'
  | 'subscript'
  | 'member'
  | 'new'
  | 'delete'
  | 'call'
  | 'conditional'
  | 'cast'
  | 'ofType'
  | 'ofExpression';

export interface Operator {
  readonly kind: OperatorKind;
  readonly symbol: string;
  readonly precedence: number;
}

/** Each is a code of two letters and the symbol behind it. */
const GROUPS: readonly (readonly [OperatorKind, keyof typeof PRECEDENCE, string])[] = [
  ['binary', 'assignment', 'aN&= aS= dV/= eO^= lS<<= mI-= mL*= oR|= pL+= rM%= rS>>='],
  ['binary', 'product', 'dv/ ml* rm%'],
  ['binary', 'sum', 'mi- pl+'],
  ['binary', 'shift', 'ls<< rs>>'],
  ['binary', 'spaceship', 'ss<=>'],
  ['binary', 'relation', 'ge>= gt> le<= lt<'],
  ['binary', 'equality', 'eq== ne!='],
  ['binary', 'and', 'an&'],
  ['binary', 'xor', 'eo^'],
  ['binary', 'or', 'or|'],
  ['binary', 'andIf', 'aa&&'],
  ['binary', 'orIf', 'oo||'],
  ['binary', 'comma', 'cm,'],
  ['prefix', 'unary', 'ad& co~ de* ng- nt! ps+ awco_await'],
  ['postfix', 'postfix', 'mm-- pp++'],
  ['subscript', 'postfix', 'ix[]'],
  ['member', 'postfix', 'dt. pt->'],
  ['member', 'member', 'ds.* pm->*'],
  ['new', 'unary', 'nwnew nanew[]'],
  ['delete', 'unary', 'dldelete dadelete[]'],
  ['call', 'postfix', 'cl() cp()'],
  ['conditional', 'conditional', 'qu?'],
  ['cast', 'postfix', 'ccconst_cast dcdynamic_cast rcreinterpret_cast scstatic_cast'],
  ['ofType', 'unary', 'atalignof stsizeof'],
  ['ofType', 'postfix', 'titypeid'],
  ['ofExpression', 'unary', 'azalignof szsizeof nxnoexcept'],
  ['ofExpression', 'postfix', 'tetypeid'],
];

let operators: Map<string, Operator> | undefined;

export function operatorWithCode(code: string): Operator | undefined {
  operators ??= new Map(
    GROUPS.flatMap(([kind, level, list]) =>
      list.split(' ').map((item) => [item.slice(0, 2), { kind, symbol: item.slice(2), precedence: PRECEDENCE[level] }]),
    ),
  );
  return operators.get(code);
}
