import { join } from 'node:path';
import { check, diff, InputError, loadTarget, open, SourceError, target } from 'gfxisa';
import { openFile } from 'gfxisa/node';
import { describe, expect, it } from 'vitest';
import { EXAMPLE, save, scratch } from '../support/command.ts';
import { BITCODE, buildBundle, compressBundle, hipId } from '../support/container-builders.ts';
import { BUNDLE, COMPARE, END, GFX908 } from '../support/programs.ts';

describe('target', () => {
  it('decodes words and bytes, aligned or not', () => {
    for (const code of [
      [END],
      Uint32Array.of(END),
      Uint32Array.of(END).buffer,
      Uint8Array.of(9, 0, 0, 0x81, 0xbf).subarray(1),
    ]) {
      expect(target('gfx908').decode(code)[0].text).toBe('s_endpgm');
    }
  });

  it('gives records that outlive their input', () => {
    const words = Uint32Array.of(END);
    const [instruction] = target('mi100').decode(words);
    words.fill(0);
    expect(instruction.text).toBe('s_endpgm');
  });

  it('refuses part of a word', () => {
    expect(() => target('gfx908').decode(new Uint8Array(3))).toThrow(InputError);
  });

  it('takes a wave size', async () => {
    expect((await loadTarget('gfx1030', { wave64: true })).decode([COMPARE])[0].writes).toEqual(['vcc_lo', 'vcc_hi']);
  });

  it('encodes lines', () => {
    expect(target('gfx908').encode('v_mov_b32 v0, 1.0\n\ns_endpgm')).toEqual(Uint32Array.of(0x7e0002f2, END));
  });

  it('encodes past comments, a byte order mark and any line ends', () => {
    const text = '\ufeff# title\r\ns_endpgm ; one\r/* two\nlines */ s_endpgm // three\n';
    expect(target('gfx908').encode(text)).toEqual(Uint32Array.of(END, END));
    expect(() => target('gfx908').encode('s_nop 0 /*\ns_endpgm')).toThrow('never closed');
  });

  it.each(['loop: s_nop 0', '.long 0', 'size = 4'])('leaves "%s" to assemble', (text) => {
    expect(() => target('gfx908').encode(text)).toThrow('need assemble');
  });

  it('says where text is wrong', () => {
    const encode = () => target('gfx908').encode('s_endpgm\n  nonsense');
    expect(encode).toThrow(SourceError);
    expect(encode).toThrow(expect.objectContaining({ line: 2, column: 3 }));
  });
});

describe('check and diff', () => {
  it('take source, with its target as mcpu', async () => {
    const source = 'f:\n.type f,@function\nv_mov_b32 v0, 1\ns_endpgm';
    expect(check(source, { mcpu: 'gfx900' })).toEqual([]);
    expect(await diff(source, source.replace(', 1', ', 2'), { mcpu: 'gfx900' })).toMatchObject([
      { name: 'f', removed: 1, added: 1 },
    ]);
  });

  it('say what they take in place of bytes', async () => {
    expect(() => check(EXAMPLE as never)).toThrow('from open()');
    await expect(diff(EXAMPLE as never, EXAMPLE as never)).rejects.toThrow('from open()');
  });
});

describe('open', () => {
  it('gives kernels, descriptors, metadata and instructions', async () => {
    const [object] = (await open(EXAMPLE)).codeObjects;
    const [kernel] = object.kernels;
    expect(object).toMatchObject({ index: 0, target: 'gfx942', version: 5 });
    expect(kernel).toMatchObject({
      name: 'saxpy',
      address: 0x1600,
      size: 80,
      waveSize: 64,
      descriptor: { kernarg_size: 24 },
    });
    expect(await object.metadata()).toMatchObject({ 'amdhsa.kernels': [{ '.name': 'saxpy' }] });
    const instructions = [...kernel.instructions()];
    expect(instructions[1]).toMatchObject({ address: 0x1608, symbol: 'saxpy', writes: ['s8', 's9'] });
    expect(JSON.stringify([...object.instructions()])).toBe(JSON.stringify(instructions));
  });

  it('selects in a compressed bundle', async () => {
    const { codeObjects } = await open(compressBundle(BUNDLE, 2, 'zstd'), { mcpu: 'gfx908' });
    expect(codeObjects.map((object) => object.bytes())).toEqual([GFX908]);
  });

  it('keeps bitcode apart', async () => {
    const file = await open(buildBundle({ [hipId('gfx90a')]: BITCODE }));
    expect(file).toMatchObject({ codeObjects: [], otherEntries: [{ kind: 'bitcode', target: 'gfx90a' }] });
  });
});

it('openFile gives records that outlive the file', async () => {
  const file = await openFile(join(scratch, save('bundle', BUNDLE)));
  const [instruction] = file.codeObjects[0].instructions();
  file.close();
  expect(instruction.text).toBe('s_endpgm');
  expect(() => file.codeObjects[1].kernels).toThrow('has been closed');
});
