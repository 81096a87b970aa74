// Weak references, and the directives whose suffix gives a size.
	.weakref a, x
	.weakref b, y
	.weakref c, z
	.weakref d, here
	.weakref e, w
	s_mov_b32 s0, a@abs32@lo
here: s_nop 0
	.data
	.quad a, b, y, d, e+4
	.globl w
	.ds 1
	.ds.b 3
	.ds.l 1
	.ds.x 1
	.ds.p 1
	.ds.s 1
	.ds.d 1
	.dcb 2, 7
	.dcb.b 3, -1
	.dcb.l 2, 0x12345678
	.dcb.s 2, 1.5
	.dcb.d 2, -0.1
	.dcb.w 0, 1
	.dc 1
	.dc.a 2
	.dc.s 1.0
	.dc.d 2.0
