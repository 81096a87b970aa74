/** The keys that HSA metadata must have: at the top, in each kernel, and in each argument. */
export const REQUIRED_KEYS: Readonly<Record<string, readonly string[]>> = {
  '': ['amdhsa.version', 'amdhsa.kernels'],
  'amdhsa.kernels': [
    '.name',
    '.symbol',
    '.kernarg_segment_size',
    '.group_segment_fixed_size',
    '.private_segment_fixed_size',
    '.kernarg_segment_align',
    '.wavefront_size',
    '.sgpr_count',
    '.vgpr_count',
    '.max_flat_workgroup_size',
  ],
  '.args': ['.size', '.offset', '.value_kind'],
};
