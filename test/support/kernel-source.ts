export interface KernelPlan {
  readonly name?: string;
  readonly body?: readonly string[];
  /** Directives of the descriptor, without `.amdhsa_`. */
  readonly descriptor?: Readonly<Record<string, number>>;
  /** Entries of the metadata, without the dot. Without any, the kernel has none. */
  readonly metadata?: Readonly<Record<string, unknown>>;
}

/** The source of a code object. */
export function kernelSource(target: string, ...plans: KernelPlan[]): string {
  const described: object[] = [];
  const kernels = plans.map(({ name = 'k', body = [], descriptor, metadata }) => {
    const fields = { next_free_vgpr: 16, next_free_sgpr: 16, user_sgpr_kernarg_segment_ptr: 1, ...descriptor };
    if (metadata) {
      const sizes = {
        kernarg_segment_size: 8,
        kernarg_segment_align: 8,
        group_segment_fixed_size: 0,
        private_segment_fixed_size: 0,
      };
      const counts = { wavefront_size: 64, sgpr_count: 22, vgpr_count: 16, max_flat_workgroup_size: 256 };
      const all = { name, symbol: `${name}.kd`, ...sizes, ...counts, ...metadata };
      described.push(Object.fromEntries(Object.entries(all).map(([key, value]) => [`.${key}`, value])));
    }
    return [
      `.text\n.globl ${name}\n.p2align 8\n.type ${name},@function\n${name}:`,
      ...body,
      `s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel ${name}`,
      ...Object.entries(fields).map(([field, value]) => `.amdhsa_${field} ${value}`),
      '.end_amdhsa_kernel\n',
    ].join('\n');
  });
  const note = JSON.stringify({ 'amdhsa.version': [1, 2], 'amdhsa.kernels': described }, null, 1);
  const metadata = described.length > 0 ? `.amdgpu_metadata\n---\n${note}\n...\n.end_amdgpu_metadata\n` : '';
  return `.amdgcn_target "amdgcn-amd-amdhsa--${target}"\n${kernels.join('')}${metadata}`;
}
