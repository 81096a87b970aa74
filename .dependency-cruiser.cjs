/** A folder imports only from the rows above its own, and from its own row. */
const LAYERS = [
  ['base'],
  ['model', 'lexer'],
  ['operands'],
  ['codec', 'syntax'],
  ['describe'],
  ['spec'],
  ['elf', 'bundle', 'host', 'dwarf', 'demangle'],
  ['object', 'link'],
  ['flow'],
  ['disasm', 'asm'],
  ['analysis', 'reference'],
  ['api', 'service'],
  ['node'],
  ['cli', 'lsp'],
];

/** The build copies these into `dist`, so users do not install them. */
const BUNDLED = 'node_modules/(fastest-levenshtein|saxes|vscode-languageserver[\\w-]*)/';

const folders = (names) => `^src/(${names.join('|')})/`;

module.exports = {
  forbidden: [
    ...LAYERS.map((row, index) => ({
      name: `layer-${row.join('-')}`,
      severity: 'error',
      from: { path: folders(row) },
      to: { path: '^(src|tools|test|bench)/', pathNot: folders(LAYERS.slice(0, index + 1).flat()) },
    })),
    {
      name: 'every-folder-has-a-layer',
      severity: 'error',
      from: { path: '^src/', pathNot: folders(LAYERS.flat()) },
      to: {},
    },
    {
      name: 'formats-know-no-instructions',
      severity: 'error',
      from: { path: folders(['elf', 'bundle', 'host', 'dwarf', 'demangle', 'object', 'link']) },
      to: { path: folders(['operands', 'codec', 'syntax']) },
    },
    {
      name: 'runs-in-browsers',
      severity: 'error',
      from: { path: '^src/', pathNot: folders(['node', 'cli', 'lsp']) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-development-packages',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['npm-dev'], pathNot: BUNDLED },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
