// Runs before each test file. The files of one worker share their modules.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { useBuiltData } from '../tools/built-data.ts';
import { newScratch } from './support/command.ts';

useBuiltData();

const scratch = newScratch();
afterAll(() => rmSync(scratch, { recursive: true }));

vi.stubEnv('XDG_CACHE_HOME', join(scratch, 'cache'));
vi.stubEnv('XDG_DATA_HOME', join(scratch, 'data'));
// Reading certificates would double the time of most commands.
vi.stubEnv('NODE_EXTRA_CA_CERTS', undefined);
