// An unrolled matrix product in the style of hand-written kernels: registers by symbol, nested macros, conditions.
// TILES sets its length.
.macro allocate name, count=1, align=1
	next_vgpr = (next_vgpr + \align - 1) / \align * \align
	\name = next_vgpr
	next_vgpr = next_vgpr + \count
	.if next_vgpr > 256
		.error "out of registers"
	.endif
.endm

.macro wait loads
	.if \loads > 15
		s_waitcnt lgkmcnt(15)
	.else
		s_waitcnt lgkmcnt(\loads)
	.endif
.endm

.macro multiply sum, a, b, first=0
	.if \first
		v_mul_f32 v[\sum], v[\a], v[\b]
	.elseif .amdgcn.gfx_generation_number >= 10
		v_fmac_f32 v[\sum], v[\a], v[\b]
	.else
		v_mac_f32 v[\sum], v[\a], v[\b]
	.endif
.endm

.macro tile step
tile_\@:
	.irp part, 0, 4
		ds_read_b128 v[left+\part:left+\part+3], v[address] offset:(\step * 64 + \part * 4) % 32768
		ds_read_b128 v[right+\part:right+\part+3], v[address+1] offset:(\step * 64 + \part * 4) % 32768
	.endr
	row = 0
	.rept 8
		wait 1 - row / 4
		column = 0
		.rept 8
			multiply sums + 8 * row + column, left + row, right + column, first=(\step == 0)
			column = column + 1
		.endr
		row = row + 1
	.endr
	s_cbranch_scc1 tile_\@
.endm

next_vgpr = 0
allocate address, 2
allocate left, 8, 4
allocate right, 8, 4
allocate sums, 64, 4

step = 0
.rept TILES
	tile step
	step = step + 1
.endr
s_endpgm
