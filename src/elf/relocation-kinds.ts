import {
  R_AMDGPU_ABS32,
  R_AMDGPU_ABS32_HI,
  R_AMDGPU_ABS32_LO,
  R_AMDGPU_ABS64,
  R_AMDGPU_GOTPCREL,
  R_AMDGPU_GOTPCREL32_HI,
  R_AMDGPU_GOTPCREL32_LO,
  R_AMDGPU_REL16,
  R_AMDGPU_REL32,
  R_AMDGPU_REL32_HI,
  R_AMDGPU_REL32_LO,
  R_AMDGPU_REL64,
} from './constants.ts';

/** What a relocation stores, and how source asks for it. */
export interface RelocationKind {
  /** The target's address, its distance from the place, or the distance of its slot in the GOT. */
  readonly value: 'address' | 'distance' | 'slot';
  /** Which bits of that: a half, all, or the count of words that a branch holds. */
  readonly part: 'low' | 'high' | 'whole' | 'branch';
  readonly size: 2 | 4 | 8;
  /** What follows the symbol in an expression. */
  readonly specifier: string;
}

export function relocationKind(type: number): RelocationKind | undefined {
  return KINDS[type];
}

const KINDS: Readonly<Record<number, RelocationKind>> = {
  [R_AMDGPU_ABS32_LO]: { value: 'address', part: 'low', size: 4, specifier: '@abs32@lo' },
  [R_AMDGPU_ABS32_HI]: { value: 'address', part: 'high', size: 4, specifier: '@abs32@hi' },
  [R_AMDGPU_ABS64]: { value: 'address', part: 'whole', size: 8, specifier: '@abs64' },
  [R_AMDGPU_ABS32]: { value: 'address', part: 'whole', size: 4, specifier: '' },
  [R_AMDGPU_REL32]: { value: 'distance', part: 'whole', size: 4, specifier: '' },
  [R_AMDGPU_REL64]: { value: 'distance', part: 'whole', size: 8, specifier: '@rel64' },
  [R_AMDGPU_REL32_LO]: { value: 'distance', part: 'low', size: 4, specifier: '@rel32@lo' },
  [R_AMDGPU_REL32_HI]: { value: 'distance', part: 'high', size: 4, specifier: '@rel32@hi' },
  [R_AMDGPU_REL16]: { value: 'distance', part: 'branch', size: 2, specifier: '' },
  [R_AMDGPU_GOTPCREL]: { value: 'slot', part: 'whole', size: 4, specifier: '@gotpcrel' },
  [R_AMDGPU_GOTPCREL32_LO]: { value: 'slot', part: 'low', size: 4, specifier: '@gotpcrel32@lo' },
  [R_AMDGPU_GOTPCREL32_HI]: { value: 'slot', part: 'high', size: 4, specifier: '@gotpcrel32@hi' },
};
