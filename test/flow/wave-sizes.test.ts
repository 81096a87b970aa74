import { expect, it } from 'vitest';
import { buildCodeObject } from '../support/code-object-builder.ts';
import { gfxisa } from '../support/command.ts';
import { COMPARE } from '../support/programs.ts';

// On gfx10: s_getpc_b64 s[0:1]; s_add_u32 s0, s0, LITERAL; s_call_b64 s[30:31], OFFSET.
const [GET_PC, ADD_LITERAL, CALL] = [0xbe801f00, 0x8000ff00, 0xbb1e0000];

const mixed = buildCodeObject({
  processor: 'gfx1030',
  functions: [
    { name: 'narrow', waveSize: 32, words: [COMPARE] },
    { name: 'wide', waveSize: 64, words: [COMPARE, GET_PC, ADD_LITERAL, 8] },
    { name: 'far', words: [COMPARE, CALL] },
    { name: 'near', words: [COMPARE] },
    { name: 'unused', words: [COMPARE] },
  ],
});

const masksIn = (command: string) => gfxisa(`${command} -`, mixed).stdout.match(/vcc\w*/g);

it.each(['disasm', 'objdump -d'])(
  "%s takes a kernel's wave size from its descriptor, and a function's from its caller",
  (command) => {
    expect(masksIn(command)).toEqual(['vcc_lo', 'vcc', 'vcc', 'vcc', 'vcc_lo']);
  },
);

it('lets flags override the descriptors', () => {
  expect(masksIn('disasm --wave64')).toEqual(Array(5).fill('vcc'));
  expect(masksIn('objdump -d --mattr=+wavefrontsize32')).toEqual(Array(5).fill('vcc_lo'));
});
