	s_nop 1
	.p2align 4
	s_nop 2
	.p2align 4, 0
	s_nop 3
	.p2alignl 4, 0xbf9f0000
	.long 1
	.balign 16
	.fill 2, 4, 0xbf9f0000
	.p2align 8,,4
	.section .rodata.table,"a",@progbits
start:	.byte 1, -1, 'a', '\n', 0b11, 010, 1ULL
	.short 0xffff, -2
	.long 1 + 2 * 3, 1 | 2 + 4, -7 / 2, -7 % 2, 1 << 31, 3 > 2, 1 && 2, 6 ! 3, ~0, !5
	.quad -1 >> 1, 0x7fffffffffffffff + 1, 0x100000000 * 0x100000001, 1.5, 1 << 62, -1 & 0xffffffff
	.octa 0x0102030405060708090a0b0c0d0e0f10
	.float 1.5, -2, inf, nan
	.double 0.1
	.ascii "a\tb\x41\101\"; not a comment", "é"
	.asciz "z"
	.uleb128 300, end - start
	.sleb128 -300, 64
	.zero 3
	.space 2, 7
	.fill 2, 8, 0xffffffff
	.fill 3, 3, 0x010203
	.fill count, 1, 9
	.align 8, 0xaa
	.org . + 3
	. = . + 1
	.long max(1, count, 2), or(1, 4), alignto(count, 8), extrasgprs(1, 0, 1), totalnumvgprs(3, 5)
	.long occupancy(10, 4, 256, 8, 10, 90, 70), occupancy(10, 4, 256, 8, 10, 0, 3)
	.long .amdgcn.gfx_generation_number, .amdgcn.gfx_generation_minor, .amdgcn.gfx_generation_stepping
end:
count = 5
	.pushsection .bss
	.zero 16
	.popsection
	.section .text.f,"axG",@progbits,f,comdat
f:	s_endpgm
	.section .text.f,"axG",@progbits,f,comdat,unique,3
	s_nop 0
	.previous
	s_nop 1
	.section ".note.GNU-stack","",@progbits
	.section .old,#alloc,#write
	.long 1
