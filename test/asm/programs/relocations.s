a:	s_mov_b32 s0, later-1
	s_mov_b32 s0, b
	s_mov_b32 s0, b-a
	s_mov_b32 s0, (a-b)>>32
	s_mov_b32 s0, g
	s_mov_b32 s0, elsewhere
	s_mov_b32 s0, b@rel32@lo+4
	s_mov_b32 s0, .Lr@rel32@lo+(.-a)+4
	s_mov_b32 s0, b@abs32@lo+4
	s_mov_b32 s0, elsewhere@gotpcrel32@lo+4
	s_mov_b32 s0, g@gotpcrel32@hi+12
	s_mov_b32 s0, r-.
	s_mov_b32 s0, alias@rel32@hi
	s_mov_b32 s0, shared@rel32@hi+4
	s_mov_b32 s0, "odd name"@abs32@hi
	v_mov_b32 v0, lds@abs32@lo
1:	s_branch g
	s_branch r
	s_branch 1b
	s_branch 1f
	s_branch .Lback
1:	s_call_b64 s[0:1], b
.set .Lback, .-8
	.globl g, shared
	.type g,@function
g: b:	s_endpgm
	.size g, .-g
.set later, 5
.set alias, g+4
.set shared, b+8
.set x, 1
.set x, x+1
	.weak w
	.hidden h
	.rodata
	.long 0
.Lr: r:	.quad a, g, r - ., g - ., alias, g@rel64, w
	.long b@abs32@hi, elsewhere
	.short (b-a)/4
	.reloc .-2, R_AMDGPU_ABS32, g+1
	.comm common, 8, 4
	.lcomm own, 8
	.amdgpu_lds lds, 16, 8
	.ident "x"
	.file "f.c"
	.section .strings,"aMS",@progbits,1
.Ls:	.asciz "a"
.Lt:	.asciz "b"
	.data
	.quad .Lt, .Lt+1
