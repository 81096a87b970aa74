import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { zipSync } from 'fflate';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { loadSpec, loadSpecs } from '../../src/node/spec-files.ts';
import { smallSpec } from '../spec/small-spec.ts';
import { CLI, gfxisa, save, scratch } from '../support/command.ts';

const json = (line: string, input?: string) => JSON.parse(gfxisa(`${line} --json`, input).stdout);
const TINY = save('tiny.xml', smallSpec());
const CDNA = smallSpec('long', 'AMD CDNA 1').replace('T_MOV', 'S_ENDPGM');
const ZIP = zipSync({
  'isa/amdgpu_isa_mi100.xml': Buffer.from(CDNA),
  'isa/other.xml': Buffer.from(smallSpec()),
  'README.txt': Buffer.from('x'),
});

describe('decode', () => {
  it("takes isa_spec_cli's flags", () => {
    expect(json(`decode -x ${TINY} -d A10002FF_00001234`)).toMatchObject([{ name: 'T_MOV', size: 8 }]);
    expect(json(`decode --xml=${TINY} --instruction_info t_copy`)).toMatchObject([{ description: 'Copies a & b.' }]);
    expect(json('decode --mcpu gfx900 -b -f -', 'a:\n x // 000000000008: BF82FFFF')).toMatchObject([
      { address: 8, branchTarget: { label: 'a', index: 0 } },
    ]);
    expect(gfxisa(`decode -x ${TINY} -g out.csv`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('spec show'),
    });
  });

  it('keeps the text of a file from steering the terminal', () => {
    const { stdout } = gfxisa(
      `decode A1000000 -x ${save('odd.xml', smallSpec().replace('Copies', '\u009b2J').replace('T_MOV', 'T_\u202e'))}`,
    );
    expect(stdout).toContain('\\x9b2J');
    expect(stdout).not.toMatch(/[\u009b\u202e]/);
  });

  it('points into a damaged file', () => {
    const { status, stderr } = gfxisa(`decode 0 -x ${save('bad.xml', '<Spec>\n <a></b>')}`);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^bad.xml:2:8: error: malformed XML.*\n <a><\/b>\n {7}\^\n$/),
    ]);
  });
});

describe('loadSpec', () => {
  const zip = join(scratch, save('all.zip', ZIP));

  it('chooses in an archive or a folder, by file name or by content', () => {
    mkdirSync(join(scratch, 'folder'));
    save('folder/amdgpu_isa_mi100.xml', CDNA);
    save('folder/other.xml', smallSpec());
    for (const path of [zip, join(scratch, 'folder')]) {
      expect(loadSpecs(path)).toHaveLength(2);
      expect(loadSpec(path, { architecture: 'gfx908' }).architecture.name).toBe('AMD CDNA 1');
      expect(loadSpec(path, { architecture: 'AMD Tiny 1' }).architecture.name).toBe('AMD Tiny 1');
      expect(() => loadSpec(path)).toThrow('cdna1, other');
      expect(() => loadSpec(path, { architecture: 'rdna4' })).toThrow('no specification of rdna4');
    }
  });

  it('passes over a damaged cache, and one that cannot be written', () => {
    const path = join(scratch, TINY);
    const wanted = JSON.stringify(loadSpec(path));
    const folder = join(scratch, 'cache/gfxisa/specs');
    for (const name of readdirSync(folder))
      writeFileSync(join(folder, name), readFileSync(join(folder, name), 'latin1').replace('T_MOV', 'T_BAD'), 'latin1');
    expect(JSON.stringify(loadSpec(path))).toBe(wanted);
    vi.stubEnv('XDG_CACHE_HOME', path);
    expect(JSON.stringify(loadSpec(path))).toBe(wanted);
    vi.stubEnv('XDG_CACHE_HOME', join(scratch, 'cache'));
  });

  it('refuses an archive that is cut short or claims too much', () => {
    expect(() => loadSpecs(join(scratch, save('cut.zip', ZIP.subarray(0, ZIP.length / 2))))).toThrow(
      /near offset 0x.*(damaged|cut short)/,
    );
    const bomb = Buffer.from(ZIP);
    bomb.writeUInt32LE(2 ** 31, 22);
    expect(() => loadSpecs(join(scratch, save('bomb.zip', bomb)))).toThrow('unpacks to more than');
  });
});

describe('spec', () => {
  it('installs from a server, and keeps what it has when an install fails', async () => {
    const server = createServer(({ url }, response) => {
      if (url === '/latest/') response.writeHead(302, { location: '/isa.zip' }).end();
      else if (url === '/isa.zip') response.end(ZIP);
      else response.writeHead(404).end();
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const install = (...args: string[]) =>
      promisify(execFile)(process.execPath, [CLI, 'spec', 'install', ...args], {
        env: { ...process.env, GFXISA_SPEC_URL: `${base}/latest/` },
      });

    const descriptionOf = () => json('decode BF810000 --mcpu gfx908')[0].description;
    expect(descriptionOf()).not.toBe('Copies a & b.');
    await install();
    await expect(install(`${base}/gone`)).rejects.toThrow('answered 404');
    expect(
      gfxisa(
        `spec install ${save('new.xml', CDNA.replace('Copies', 'Moves'))} ${save('broken.xml', CDNA.slice(0, 500))}`,
      ).status,
    ).toBe(1);

    const installed = json('spec list');
    expect(installed).toMatchObject([{ name: 'cdna1' }, { name: 'tiny1' }]);
    expect(readFileSync(installed[0].path, 'utf8')).toBe(CDNA);
    expect(descriptionOf()).toBe('Copies a & b.');
    expect(gfxisa('explain s_endpgm --mcpu gfx908').stdout).toContain('Copies a & b.');
    expect(json('decode A2000000 --spec tiny1')[0].name).toBe('T_END');
    gfxisa('spec install new.xml');
    expect(descriptionOf()).toBe('Moves a & b.');
  }, 20_000);

  it('shows parts, with filters', () => {
    expect(json(`spec show ${TINY}`)).toMatchObject({ architecture: { id: 77 }, encodings: { length: 3 } });
    expect(json(`spec show ${TINY} --encoding alu_literal --group static`)).toMatchObject([{ name: 'T_MOV' }]);
    expect(json(`spec show ${TINY} encodings *literal*`)).toHaveLength(2);
    expect(gfxisa('spec show gfx803 sop1').stdout).toMatch(/default +SSRC0 != 255/);
  });

  it('exports what it can read back', () => {
    expect(gfxisa('spec export gfx803 -o fiji.xml').status).toBe(0);
    expect(gfxisa('spec diff gfx803 fiji.xml').stdout).toContain('no changes');
    expect(gfxisa('spec errata fiji.xml --unexplained')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('0 differences'),
    });
  }, 20_000);
});
