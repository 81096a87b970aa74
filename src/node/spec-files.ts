// Specifications in XML files, folders and zip archives.
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { hasText } from '../base/bytes.ts';
import { InputError, SourceError } from '../base/errors.ts';
import { MAX_XML_BYTES, MAX_ZIP_BYTES } from '../base/limits.ts';
import { architectureKey, pickByArchitecture } from '../spec/architectures.ts';
import { COMPILED_VERSION, compile, readCompiled } from '../spec/compiled.ts';
import { SpecModel } from '../spec/model.ts';
import { readXml } from '../spec/xml/read.ts';
import { cached, contentKey, readCached } from './cached-text.ts';
import { openFileSource } from './file-source.ts';
import { pathsInZip, unzip } from './unzip.ts';

/** An XML file that has been found, and is read when asked. */
export interface SpecFile {
  readonly name: string;
  read(): Uint8Array;
  /** Its bytes in one reused buffer, which spares the memory for all of them. */
  pieces?(): Iterable<Uint8Array>;
}

/** A fault in an XML file. Its message begins with `FILE:LINE:COLUMN`. */
export class SpecFileError extends SourceError {
  readonly file: SpecFile;
  readonly reason: string;

  constructor(file: SpecFile, { message, line, column }: SourceError) {
    super(`${file.name}:${line}:${column}: ${message}`, line, column);
    this.file = file;
    this.reason = message;
  }
}

const PIECE_BYTES = 1 << 17;

/** Archives that were made on Windows may have its separators. */
const fileName = (path: string): string => win32.basename(path);

/** macOS adds hidden files of the same names to an archive. */
const isXmlName = (path: string): boolean => /\.xml$/i.test(path) && !fileName(path).startsWith('.');

function readWhole(path: string): Uint8Array {
  const source = openFileSource(path);
  try {
    const limit = hasText(source.read(0, Math.min(2, source.size)), 'PK') ? MAX_ZIP_BYTES : MAX_XML_BYTES;
    if (source.size > limit)
      throw new InputError(`${path}: a specification may have ${limit >> 20} MB, and this has more`);
    return source.read(0, source.size);
  } finally {
    source.close();
  }
}

function* piecesOf(path: string): Generator<Uint8Array> {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = new Uint8Array(PIECE_BYTES);
    for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer))
      yield buffer.subarray(0, count);
  } finally {
    closeSync(descriptor);
  }
}

export function fileAt(path: string): SpecFile {
  const stats = statSync(path);
  const canStream = stats.isFile() && stats.size <= MAX_XML_BYTES;
  return { name: path, read: () => readWhole(path), ...(canStream && { pieces: () => piecesOf(path) }) };
}

/** The bytes of one XML file or of an archive. `architecture` spares the unpacking of files that are named for others. */
export function specFilesIn(name: string, bytes: Uint8Array, architecture?: string): SpecFile[] {
  if (!hasText(bytes, 'PK')) return [{ name, read: () => bytes }];
  const chosen = architecture && pickByArchitecture(pathsInZip(name, bytes).filter(isXmlName), architecture, fileName);
  const files = unzip(name, bytes, (path) => (chosen ? path === chosen : isXmlName(path)));
  if (files.size === 0) throw new InputError(`${name}: there is no XML file in this archive`);
  return Array.from(files, ([path, xml]) => ({ name: `${name}/${path}`, read: () => xml }));
}

export function specFilesAt(path: string, architecture?: string): SpecFile[] {
  const stats = statSync(path);
  if (stats.isFile() && isXmlName(path)) return [fileAt(path)];
  if (!stats.isDirectory()) return specFilesIn(path, readWhole(path), architecture);
  const names = readdirSync(path).filter(isXmlName).sort();
  if (names.length === 0) throw new InputError(`${path}: there is no XML file in this folder`);
  const chosen = architecture && pickByArchitecture(names, architecture, (name) => name);
  return (chosen ? [chosen] : names).map((name) => fileAt(join(path, name)));
}

/** From its compiled form, which is kept under a hash of the XML. */
export function readSpec(file: SpecFile): SpecModel {
  const nameOf = (pieces: Iterable<Uint8Array>): string => `${contentKey(pieces)}.${COMPILED_VERSION}`;
  const known = file.pieces && readCached(nameOf(file.pieces()));
  if (known) return new SpecModel(readCompiled(known));
  // Hashed again, as the file may have changed in between.
  const xml = file.read();
  try {
    return new SpecModel(readCompiled(cached(nameOf([xml]), () => compile(readXml(xml)))));
  } catch (error) {
    throw error instanceof SourceError ? new SpecFileError(file, error) : error;
  }
}

/** Every specification in an XML file, a zip archive or a folder. */
export function loadSpecs(path: string): SpecModel[] {
  return specFilesAt(path).map(readSpec);
}

export interface LoadSpecOptions {
  /** Which one is meant, where there are several: an architecture, processor or product. */
  readonly architecture?: string | undefined;
}

/** The specification in an XML file, or one of those in a zip archive or a folder. */
export function loadSpec(path: string, { architecture }: LoadSpecOptions = {}): SpecModel {
  const files = specFilesAt(path, architecture);
  // One file that was asked for by its own path is taken as it is.
  if (files.length === 1 && (files[0].name === path || !architecture)) return readSpec(files[0]);
  if (!architecture) {
    const keys = files
      .map(({ name }) => architectureKey(fileName(name)))
      .sort()
      .join(', ');
    throw new InputError(`${path}: holds ${files.length} specifications; name the architecture, one of ${keys}`);
  }
  const specs = files.map(readSpec);
  const spec = pickByArchitecture(specs, architecture, (one) => one.architecture.name);
  if (spec) return spec;
  throw new InputError(
    `${path}: has no specification of ${architecture}, only of ${specs.map((one) => one.architecture.name).join(', ')}`,
  );
}
