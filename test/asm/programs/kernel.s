	.globl first
	.p2align 8
	.type first,@function
first:	v_mov_b32 v9, s17
	s_endpgm
	.p2align 8
second:	s_endpgm
	.rodata
	.p2align 6
.macro descriptor name, vgprs, sgprs, extra:vararg
	.if .amdgcn.gfx_generation_number == 9 && .amdgcn.gfx_generation_stepping == 10
		accum_offset_line \name, \vgprs, \sgprs, .amdhsa_accum_offset 4, \extra
	.else
		accum_offset_line \name, \vgprs, \sgprs, , , \extra
	.endif
.endm
.macro accum_offset_line name, vgprs, sgprs, directive, value, extra:vararg
	.amdhsa_kernel \name
		.amdhsa_next_free_vgpr \vgprs
		.amdhsa_next_free_sgpr \sgprs
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		\directive \value
		\extra
	.end_amdhsa_kernel
.endm
	descriptor first, .amdgcn.next_free_vgpr, .amdgcn.next_free_sgpr
	descriptor second, (max(later, 3)), 75, .amdhsa_reserve_vcc 0
.set later, 41
.macro metadata size
	.amdgpu_metadata
---
amdhsa.version: [ 1, 2 ] ; a comment
amdhsa.kernels:
  - .name: first
    .symbol: 'first.kd'
    .sgpr_count: 18 // another
    .vgpr_count: 0x0a
    .kernarg_segment_size: \size
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 70000
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .max_flat_workgroup_size: "256"
    .args:
    - { .size: 8, .offset: 0, .value_kind: global_buffer, .name: !str n, .is_const: true }
custom: { 3: 32, b: [ True, -200, 1.5, 5000000000, "a;b" ] }
...
	.end_amdgpu_metadata
.endm
	metadata 8
