	.amdgpu_hsa_kernel old
old:	.amd_kernel_code_t
		enable_sgpr_kernarg_segment_ptr = 1
		compute_pgm_rsrc1_vgprs = 3
		granulated_wavefront_sgpr_count = (20 - 1) / 8
		compute_pgm_rsrc2_user_sgpr = 2
		float_mode = 192
		kernarg_segment_byte_size = 0x100000018
		wavefront_sgpr_count = 20
	.end_amd_kernel_code_t
	v_mov_b32 v4, s9
	.long .kernel.vgpr_count, .kernel.sgpr_count, .option.machine_version_major
