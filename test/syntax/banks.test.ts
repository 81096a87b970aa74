import { target } from 'gfxisa';
import { expect, it } from 'vitest';

it('names the vector registers that s_set_vgpr_msb selects, until the mode ends', () => {
  const isa = target('gfx1250');
  const add = 'v_add_f32_e32 v0, v1, v2';
  const lines = [add, 's_set_vgpr_msb 0xc9', add, add, 's_endpgm', add];
  const adds = isa.decode(lines.flatMap((line) => [...isa.encode(line)])).filter(({ text }) => text === add);
  expect(adds.map(({ writes, reads }) => [...writes, ...reads].join(' '))).toEqual([
    'v0 v1 v2 exec_lo',
    'v768 v257 v514 exec_lo',
    'v768 v257 v514 exec_lo',
    'v0 v1 v2 exec_lo',
  ]);
});
