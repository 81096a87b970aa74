// The flags of AMD's `isa_spec_cli`, on `decode`.
import { UsageError } from '../../base/errors.ts';

/** Its long flags, and ours for each. The short ones are the same. */
const LONG_FLAGS: Readonly<Record<string, string>> = {
  '--xml': '--spec',
  '--decode_bits': '--words',
  '--instruction_info': '--name',
  '--shader_file': '--file',
  '--branch_info': '--branches',
};

const REFUSED: readonly (readonly [RegExp, string])[] = [
  [/^(-e|--shader_output_xml)$/, "for a listing's records in a file, add --json and redirect the output"],
  [/^(-p|--info_format)$/, '--json prints all of each record'],
  [/^(-g|--gen_desc)$/, "'gfxisa spec show XML instructions' lists the descriptions"],
  [/^(-t|--desc_format)$/, "'gfxisa spec show XML instructions --json' gives the descriptions as data"],
];

export function translateAmdFlags(args: readonly string[]): string[] {
  return args.map((arg) => {
    const [flag] = arg.split('=', 1);
    const advice = REFUSED.find(([pattern]) => pattern.test(flag))?.[1];
    if (advice) throw new UsageError(`${flag} of isa_spec_cli is not supported; ${advice}`);
    if (arg === '--branch_info=true') return LONG_FLAGS[flag];
    return Object.hasOwn(LONG_FLAGS, flag) ? LONG_FLAGS[flag] + arg.slice(flag.length) : arg;
  });
}
