// `gfxisa lsp` as a script of its own, for the Node that is inside the editor.
import { run } from '../../src/cli/commands/lsp.ts';

run(process.argv.slice(2)).then((status) => process.exit(status));
