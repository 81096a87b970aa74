// y = a * x + y for MI300, in workgroups of 256. saxpy.co is built from this file with LLVM 22:
//   llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj saxpy.s -o saxpy.o
//   ld.lld -shared saxpy.o -o saxpy.co

.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
.amdhsa_code_object_version 5

.text
.globl saxpy
.protected saxpy
.type saxpy, @function
.p2align 8
saxpy:                                      // s[0:1] arguments, s2 workgroup, v0 work-item
  s_load_dwordx4 s[4:7], s[0:1], 0x0        // y, x
  s_load_dwordx2 s[8:9], s[0:1], 0x10       // a, count
  v_lshl_or_b32 v0, s2, 8, v0
  s_waitcnt lgkmcnt(0)
  v_cmp_gt_u32 vcc, s9, v0
  s_and_b64 exec, exec, vcc
  s_cbranch_execz .Ldone
  v_lshlrev_b32 v0, 2, v0
  global_load_dword v1, v0, s[6:7]
  global_load_dword v2, v0, s[4:5]
  s_waitcnt vmcnt(0)
  v_fmac_f32 v2, s8, v1
  global_store_dword v0, v2, s[4:5]
.Ldone:
  s_endpgm
.size saxpy, . - saxpy

.rodata
.p2align 6
.amdhsa_kernel saxpy
  .amdhsa_kernarg_size 24
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 3
  .amdhsa_next_free_sgpr 10
  .amdhsa_accum_offset 4
.end_amdhsa_kernel

.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.target: amdgcn-amd-amdhsa--gfx942
amdhsa.kernels:
  - .name: saxpy
    .symbol: saxpy.kd
    .kernarg_segment_size: 24
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 16
    .vgpr_count: 3
    .max_flat_workgroup_size: 256
    .reqd_workgroup_size: [256, 1, 1]
    .args:
      - { .name: ys, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: xs, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global }
      - { .name: a, .offset: 16, .size: 4, .value_kind: by_value }
      - { .name: count, .offset: 20, .size: 4, .value_kind: by_value }
.end_amdgpu_metadata
