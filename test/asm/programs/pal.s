main:	s_endpgm
	.amdgpu_pal_metadata
---
amdpal.pipelines:
  - .hardware_stages:
      .cs: { .entry_point_symbol: main, .vgpr_count: 0x1, .wgp_mode: false }
    .registers:
      '0x2e13 (COMPUTE_PGM_RSRC2)': 0
      0x2e12 (COMPUTE_PGM_RSRC1): 0xac0000
...
	.end_amdgpu_pal_metadata
