import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { demangle, demangledName } from '../../src/demangle/demangle.ts';
import { selectorFor } from '../../src/object/select-names.ts';
import { runs } from '../support/sweeps.ts';

const NAMES = [
  ['_Z2f1IiQ1CIT_EEvS0_', 'void f1<int>(T)'],
  ['_Z2f2ITk1CiEvT_', 'void f2<int>(int)'],
  [
    '_Z2f3IiEvT_QaagtstS0_Li2ErQS0__Xppfp_Xfp_NE',
    'void f3<int>(int) requires (sizeof (int) > 2) && requires (int) { fp++; {fp} noexcept; }',
  ],
  [
    '_Z2f4ITpTnDaJLf3fc00000ELdc002000000000000EXtl1PLi1ELf40000000EtlA4_cLc97ELc98ELc10EEEEL1E1EXadL_Z1gEEXadL_Z1hvEELDn0ELc99EXadL_ZN1X1vEEELln3EEEvv',
    'void f4<0x1.8p+0f, -0x1.2p+1, P{1, 0x1p+1f, "ab\\n"}, (E)1, &g, &h(), nullptr, (char)99, &X::v, -3l>()',
  ],
  ['_Z2f5IJidEEDTfrplfp_EDpT_', 'decltype(((fp...) + ...)) f5<int, double>(int, double)'],
  ['_Z2f6IJiiEEDTfLmlLi1Efp_EDpT_', 'decltype((1 * ... * (fp...))) f6<int, int>(int, int)'],
  [
    '_Z2f7IiEDTcmcmcmcmcmcmcmcmcmcmnw_T_pifp_Equfp_ngfp_cofp_cvlfp_sccfp_tlS0_fp_Eszfp_adfp_ppfp_mmfp_lSfp_Li1EtwLi1EES0_',
    'decltype(new int(fp), fp ? -fp : ~fp, (long)(fp), static_cast<char>(fp), int{fp}, sizeof (fp), &fp, fp++, fp--, fp <<= 1, throw 1) f7<int>(int)',
  ],
  ['_Z2f8ILi4EEvSt5arrayIiXplgtT_Li2ErsT_Li1EEE', 'void f8<4>(std::array<int, (4 > 2) + (4 >> 1)>)'],
  [
    '_Z2f9IJicEEvSt5arrayIiXsZT_EESt5tupleIJDpOT_EEDpPFvS3_E',
    'void f9<int, char>(std::array<int, sizeof...(int, char)>, std::tuple<int&&, char&&>, void (*)(int), void (*)(char))',
  ],
  [
    '_Z3f10ITtTpTyESt6vectoriEvT_IJT0_EERA2_A3_iM1XiMS7_KFiiEPDoFvvE',
    'void f10<std::vector, int>(std::vector<int>, int (&) [2][3], int X::*, int (X::*)(int) const, void (*)() noexcept)',
  ],
  [
    '_Z3f12Dv4_fDF16_DF16bDB7_PU3AS3KiCf',
    'f12(float vector[4], _Float16, std::bfloat16_t, _BitInt(7), int const AS3*, float complex)',
  ],
  ['_ZN1XcvPT_IiEEv', 'X::operator int*<int>()'],
  ['_ZNH1X1mERS_i', 'X::m(this X&, int)'],
  [
    '_ZNK3lamMUlTyTnmTpTyT_St5arrayIS0_XT0_EET2_DpT1_E_clIiLm2EJdfEcEEDaS0_S2_S3_S5_',
    "auto lam::'lambda'<typename $T, unsigned long $N, typename ...$T0>($T, std::array<$T, $N>, auto, $T0...)::operator()<int, 2ul, double, float, char>($T, std::array<$T, $N>, auto, $T0...) const",
  ],
  ['_ZN4blas4axpyILj256ELin3ELb1EfEEvPT2_PKS1_i', 'void blas::axpy<256u, -3, true, float>(float*, float const*, int)'],
  ['_ZN4blas4axpyILj64ELin3ELb1EfEEvPT2_PKS1_i', 'void blas::axpy<64u, -3, true, float>(float*, float const*, int)'],
  ['_Z6Lj12ExIiEvv', 'void Lj12Ex<int>()'],
  ['_Z6aLj12EILj7EEvv', 'void aLj12E<7u>()'],
  ['_ZZ4mainE5count_0', 'main::count'],
  ['_ZN12_GLOBAL__N_13BoxB3tagIiED2Ev', '(anonymous namespace)::Box[abi:tag]<int>::~Box()'],
  ['_ZNSsC1Ev', 'std::basic_string<char, std::char_traits<char>, std::allocator<char>>::basic_string()'],
  ['_ZTV3Box', 'vtable for Box'],
  ['_ZThn8_N3Box3getEv', 'non-virtual thunk to Box::get()'],
  ['_ZN3BoxplERKS_', 'Box::operator+(Box const&)'],
  ['_Z1kv.kd', 'k() (.kd)'],
  ['_ZZ1fvENKUliE0_clEi', "f()::'lambda0'(int)::operator()(int) const"],
];

describe('demangle', () => {
  it.each(NAMES)('reads %s', (symbol, declaration) => expect(demangle(symbol)).toBe(declaration));

  it('returns what is no mangled name as it is', () => {
    for (const text of ['', 'saxpy', '_Z', '_Z9short', '_Z1fS5_', '_Z1fT_', '_Z1fILi\x03EEvv', '_Z1fv!']) {
      expect(demangle(text)).toBe(text);
    }
  });

  it('leaves a name mangled that nests too deeply or grows too long', () => {
    const doubling = Array.from(
      { length: 35 },
      (_, step) => `S_IS${step.toString(36).toUpperCase()}_S${step.toString(36).toUpperCase()}_E`,
    );
    const packs = `_Z1fIJ${'i'.repeat(5000)}EEvDp${'P'.repeat(200)}T_`;
    for (const symbol of [
      `_Z1f${'P'.repeat(1e5)}i`,
      `_Z1fI${'J'.repeat(1e5)}`,
      `_Z1f1AIiE${doubling.join('')}`,
      packs,
    ]) {
      expect(demangle(symbol)).toBe(symbol);
    }
    expect(demangle(`_Z1f1AIiE${doubling[0]}`)).toBe('f(A<int>, A<A<int>, A<int>>)');
  });

  it('never throws on a damaged name, and leaves no marker in it', () => {
    const damage = fc.tuple(fc.constantFrom(...NAMES), fc.nat(), fc.nat(3), fc.stringMatching(/^[\w.]{0,3}$/));
    const property = fc.property(damage, ([[symbol], place, cut, text]) => {
      const at = place % symbol.length;
      expect(demangle(symbol.slice(0, at) + text + symbol.slice(at + cut))).toMatch(/^[\n -~]*$/);
    });
    fc.assert(property, { seed: 1, numRuns: runs(5000) });
  });
});

describe('selecting by name', () => {
  const symbols = ['_ZN4blas4axpyIfEEvPT_', '_ZN4blas4axpyIdEEvPT_', '_ZN4blas5axpy2Ev', 'plain'];

  it.each([
    ['blas::axpy', [0, 1]],
    ['blas::axpy<double>', [1]],
    ['void blas::axpy<float>(float*)', [0]],
    ['(double*)', [1]],
    ['blas::*', [0, 1, 2]],
    ['axpy', [0, 1, 2]],
    ['_ZN4blas5', [2]],
    ['pl*n', [3]],
    ['nothing', []],
  ])('%s', (pattern, places) => {
    expect(selectorFor(pattern)(symbols, (symbol) => symbol)).toEqual(places.map((place) => symbols[place]));
  });

  it('knows a name without its signature', () => expect(demangledName(symbols[0])).toBe('blas::axpy<float>'));
});
