/* A comment over
   two lines: größer */ s_nop 0
# A line that the preprocessor left, and it's no string
.macro add dst, a=v1, b:req, rest:vararg
	v_add_f32 \dst, \a, \b \rest
.endm
	add v0, , v2
	add v0 v3 v4 clamp mul:2 // comment
	add b=v7, dst=v[2 + 3]
.macro .values first second third=9
	.long \first, \second, \third
.endm
	.values 1 + 2 3
	.values (1 + 2) * 2, -3 -4 5
	.values "1, 2" 3
.macro counted name
\name\()_\@: .long \@, \+
	.if \+ > 0
		.exitm
	.endif
	.long 77
.endm
	counted one
	counted two
.macro outer n
	.macro inner\n x
		.long \n * \x
	.endm
.endm
	outer 3
	inner3 4
	.purgem inner3
.set i, 0
.rept 3
	v_mov_b32 v[i], i * 100
	.rept 2
		.long i
	.endr
	.long \+
	i = i + 1
.endr
.irp r, s1, s2 s3
	s_mov_b32 \r, 0
.endr
.irpc digit, 123
	.long \digit\()0
.endr
.if 0
	this is "never read
	"
	.if junk
	.else
	.endif
.elseif i == 3
	.long 1
.else
	.long 2
.endif
.ifc a b, a b
	.long 3
.endif
.ifnc a, b
	.long 4
.endif
.ifeqs "a", "a"
	.long 5
.endif
.ifb
	.long 6
.endif
.ifndef nothing
	.long 7
.endif
.IFLT -1
	.LONG 8
.ENDIF
.altmacro
.macro named n, text
label_\n: .long n, n&0
	.long text
.endm
	named %i + 1, <1, 2 !> 1>
.noaltmacro
	buffer_load_dword v1, v2, s[4:7], 0, offen, offset:4 * i
	s_waitcnt vmcnt(i) & lgkmcnt(i - 1)
	s_getreg_b32 s0, hwreg(i, i, 1)
	s_load_dword s[i], s[i + 1:i + 2], i * 4
	v_add_f32 v0, -v[i], |v[i + 1]|
	v_add_f32 v0, -i, v1
	s_endpgm i
	.long .amdgcn.next_free_vgpr, .amdgcn.next_free_sgpr
.end
this is never read
