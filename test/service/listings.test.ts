import { expect, it } from 'vitest';
import { render } from '../../src/reference/render.ts';
import { diagnostics } from '../../src/service/diagnostics.ts';
import { hover } from '../../src/service/hover.ts';
import { definition } from '../../src/service/navigation.ts';
import { outline } from '../../src/service/outline.ts';
import { EXAMPLE, gfxisa, save } from '../support/command.ts';
import { edit } from './editor.ts';

const output = (command) => gfxisa(`${command} ${save('saxpy.co', EXAMPLE)}`).stdout;

it.each([
  'disasm',
  'disasm --live',
  'objdump -d',
  'objdump -d -r --symbolize-operands',
  'objdump -d --no-show-raw-insn',
])('reads the output of %s', (command) => {
  const { view, position } = edit(output(command).replace('v_fmac', 'v_f‸mac'), {});
  expect(diagnostics(view)).toEqual([]);
  expect(render(hover(view, position).blocks, 'text')).toMatch(/Multiplies[\s\S]*76040208/);
  expect(outline(view)).toMatchObject([{ name: 'saxpy' }]);
});

it.each(['disasm', 'disasm --live', 'objdump -d --symbolize-operands'])(
  'follows a branch in the output of %s',
  (command) => {
    const { view, position, show } = edit(output(command).replace(/s_cbranch_execz ./, '$&‸'), {});
    expect(definition(view, position).map(show)).toEqual([expect.stringMatching(/^\d+ \.?L\w+$/)]);
  },
);

it('takes the output of disasm --source as source', () => {
  const text = output('disasm --source');
  expect(diagnostics(edit(text, {}).view)).toEqual([]);
  expect(diagnostics(edit(text.replace('v_fmac', 'v_bogus'), {}).view)).toHaveLength(1);
});
