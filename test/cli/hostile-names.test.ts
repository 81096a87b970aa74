// No text from a file can drive the terminal, through any command.
import { assemble } from 'gfxisa';
import { expect, it } from 'vitest';
import { smallSpec } from '../spec/small-spec.ts';
import { gfxisa, save } from '../support/command.ts';
import { BITCODE, buildArchive, buildBundle, hipId } from '../support/container-builders.ts';
import { withLines } from '../support/debug-lines.ts';
import { kernelSource } from '../support/kernel-source.ts';

/** An escape, its one-character form and a change of direction. XML has no room for the first. */
const EVIL = '\x1b\x9b\u202e';
const EVIL_IN_XML = EVIL.slice(1);
/** Stands where `EVIL` is to go, and has as many bytes. */
const MARK = 'qqqqqq';

function poisoned(bytes: Uint8Array, mark = MARK, evil = EVIL): Uint8Array {
  const text = Buffer.from(bytes).toString('latin1');
  return Buffer.from(text.replaceAll(mark, Buffer.from(evil).toString('latin1')), 'latin1');
}

function object(nop: string, format: 'loadable' | 'relocatable' = 'loadable') {
  const body = [
    `s_load_dword s0, s[0:1], 0\nl${MARK}: v_mov_b32 v0, s0`,
    nop,
    `s_cbranch_scc1 l${MARK}`,
    `s_mov_b32 s2, f${MARK}@rel32@lo`,
  ];
  const args = [{ '.name': MARK, '.type_name': MARK, '.size': 8, '.offset': 0, '.value_kind': 'by_value' }];
  const source = `${kernelSource('gfx900', { name: `_Z7k${MARK}v`, body, metadata: { args } })}
    .section .text.${MARK},"ax"\n.type f${MARK},@function\nf${MARK}: s_endpgm\n.section .comment\n.asciz "${MARK}"`;
  return poisoned(assemble(source, { format }));
}

const FILE = save(`a${EVIL}.co`, object('s_nop 0'));
const OTHER = save(`b${EVIL}.o`, object('s_nop 1', 'relocatable'));
const LINES = save('lines.co', poisoned(poisoned(withLines(5, 'loadable'), 'a.c', '\x1b\x9b'), 'inc', '\u202e'));
const BUNDLE = buildBundle({
  [hipId('gfx900')]: object('s_nop 0'),
  [hipId(`gfx${MARK}`)]: BITCODE,
  [hipId(`gfx1${MARK}`)]: object('s_nop 0'),
});
const ARCHIVE = save('lib.a', poisoned(buildArchive('gnu', { [MARK]: poisoned(BUNDLE) })));
const QUIET = save(
  `quiet${EVIL}.s`,
  `.print "${EVIL}"\n.warning "${EVIL}"\n"${EVIL}": s_load_dword s0, s[0:1], 0\nv_mov_b32 v0, s0 // ${EVIL}\n.ascii "${EVIL}"\n.section "${EVIL}"\n.ident "${EVIL}"\n`,
);
const WRONG = save(`wrong${EVIL}.s`, `.error "${EVIL}"\ns_nop ${EVIL}\n.include "${EVIL}"\n`);
const XML = save(
  'evil.xml',
  smallSpec('short', `AMD ${EVIL_IN_XML} 1`).replace(/T_MOV|Copies|SRC|REG/g, `$&${EVIL_IN_XML}`),
);
const TINY = save('tiny.xml', smallSpec());

it.each(
  [
    ...['', '--json', '--source', '--cfg', '--cfg --json', '--live'].map((flags) => `disasm ${FILE} ${flags}`),
    ...['--lines', '--lines --json', '--lines --cfg', '--source'].map((flags) => `disasm ${LINES} ${flags}`),
    ...['disasm', 'kernels', 'check', 'objdump -d', 'objdump --offloading', 'extract -o out'].map(
      (line) => `${line} ${ARCHIVE}`,
    ),
    ...['', '--json', '--kernel k', '--max-vgprs 1'].map((flags) => `kernels ${FILE} ${flags}`),
    `diff ${FILE} ${OTHER}`,
    `diff ${FILE} ${LINES} --json`,
    `check ${FILE} --json`,
    `objdump -dhtrC ${OTHER}`,
    `objdump -dl ${LINES}`,
    `pack ${ARCHIVE} ${FILE} --index 0 -o packed`,
    ...[QUIET, WRONG].flatMap((file) => [
      `asm ${file} --mcpu gfx900 -o out.co`,
      `mc ${file} -mcpu=gfx900`,
      `check ${file} --mcpu gfx900`,
    ]),
    `disasm ${QUIET} --mcpu gfx900 --lines`,
    ...['', '--json', `T_MOV${EVIL_IN_XML}`].map((rest) => `spec show ${XML} ${rest}`),
    `spec diff ${TINY} ${XML}`,
    `spec install ${XML}`,
    `decode --spec ${XML} A10002FF_00001234`,
    `decode --mcpu gfx900 --file ${save('listing', `l${EVIL}:\n x // 000000000008: BF82FFFF\n${EVIL}`)}`,
    `explain ${EVIL} --json`,
  ].map((line) => [JSON.stringify(line).replace(/[^ -~]/g, '?'), line]),
)('%s', (_, line) => {
  const { status, stdout, stderr } = gfxisa(line);
  expect(status, stderr).not.toBe(2);
  expect(stdout + stderr).not.toMatch(/^$|internal error/);
  expect([...EVIL].filter((character) => (stdout + stderr).includes(character))).toEqual([]);
});
