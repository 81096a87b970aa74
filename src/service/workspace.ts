// The documents that are open, and the files that they bring in.
import { Project } from './project.ts';
import { SourceFile } from './source-file.ts';

export interface Settings {
  /** The target of files that name none, as `--mcpu` takes it. */
  readonly target?: string | undefined;
  readonly wave64?: boolean | undefined;
  /** The URIs of folders to search for included files, before that of the including file. */
  readonly includePaths?: readonly string[] | undefined;
  /** Symbols that are set before the first line. */
  readonly defines?: Readonly<Record<string, number | bigint>> | undefined;
  /** With false, only the assembler's diagnostics are shown. */
  readonly check?: boolean | undefined;
}

/** Reads a file that is not open. Undefined if there is none. */
export type ReadFile = (uri: string) => Uint8Array | undefined;

/** A file, and the program that it is a part of. All editor features start from one. */
export interface View {
  readonly file: SourceFile;
  readonly project: Project;
}

/** Editors differ in which characters of a URI they escape, and in the case of a drive letter. */
function identityOf(uri: string): string {
  const unescaped = uri.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return unescaped.replace(/^file:\/\/\/[A-Z]:/, (start) => start.toLowerCase());
}

export class Workspace {
  readonly #readFile: ReadFile;
  readonly #open = new Map<string, SourceFile>();
  /** The files on disk as they were last read. One that has not changed keeps all that is known of it. */
  readonly #saved = new Map<string, SourceFile>();
  readonly #projects = new Map<SourceFile, Project>();
  #settings: Settings;

  constructor(settings: Settings = {}, readFile: ReadFile = () => undefined) {
    this.#settings = settings;
    this.#readFile = readFile;
  }

  get settings(): Settings {
    return this.#settings;
  }

  configure(settings: Settings): void {
    this.#settings = settings;
    this.refresh();
  }

  /** Opens a document, or gives it a new text. */
  set(uri: string, text: string): void {
    const identity = identityOf(uri);
    const previous = this.#open.get(identity);
    if (previous?.text === text) return;
    this.#open.set(identity, new SourceFile(uri, text, previous));
    this.#forget(identity);
  }

  close(uri: string): void {
    this.#open.delete(identityOf(uri));
    this.#saved.clear();
    this.#forget(identityOf(uri));
  }

  /** For when files on disk may have changed. */
  refresh(): void {
    this.#projects.clear();
  }

  /**
   * An open document. If another one includes it, it is seen as a part of that: alone, it would lack the target, the
   * symbols and the macros that it counts on.
   */
  view(uri: string): View | undefined {
    const file = this.#open.get(identityOf(uri));
    if (!file) return undefined;
    const [project] = this.projectsWith(file);
    return { file, project };
  }

  /** The programs that a file is a part of, the largest first. */
  projectsWith(file: SourceFile): Project[] {
    const all = [...this.#open.values()].map((root) => this.#projectOf(root));
    return all.filter(({ files }) => files.includes(file)).sort((a, b) => b.files.length - a.files.length);
  }

  #projectOf(root: SourceFile): Project {
    const project =
      this.#projects.get(root) ??
      new Project(root, this.#settings, { text: (uri) => this.#find(uri), bytes: this.#readFile });
    this.#projects.set(root, project);
    return project;
  }

  #forget(identity: string): void {
    for (const [root, project] of this.#projects) {
      if ([...project.sought].some((uri) => identityOf(uri) === identity)) this.#projects.delete(root);
    }
  }

  #find(uri: string): SourceFile | undefined {
    const identity = identityOf(uri);
    const open = this.#open.get(identity);
    const bytes = open ? undefined : this.#readFile(uri);
    if (!bytes) return open;
    // This drops a byte order mark, as an editor does before it counts columns.
    const text = new TextDecoder().decode(bytes);
    const previous = this.#saved.get(identity);
    const file = previous?.text === text ? previous : new SourceFile(uri, text, previous);
    this.#saved.set(identity, file);
    return file;
  }
}
