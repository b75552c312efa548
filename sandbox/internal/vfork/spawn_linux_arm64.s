#include "textflag.h"

#define SYS_exit_group 94

// The child shares the parent's stack, so it neither writes to it nor returns.
TEXT ·spawn(SB),NOSPLIT|NOFRAME,$0-64
	MOVD	calls+32(FP), R9
	MOVD	n+40(FP), R10
	MOVD	failed+48(FP), R11
	MOVD	trap+0(FP), R8
	MOVD	a1+8(FP), R0
	MOVD	a2+16(FP), R1
	MOVD	a3+24(FP), R2
	MOVD	ZR, R3
	MOVD	ZR, R4
	SVC
	CBZ	R0, next
	MOVD	R0, result+56(FP)
	RET

next:
	MOVD	0(R9), R8
	MOVD	8(R9), R0
	MOVD	16(R9), R1
	MOVD	24(R9), R2
	MOVD	32(R9), R3
	MOVD	40(R9), R4
	MOVD	48(R9), R5
	SVC
	TBNZ	$63, R0, fail
	ADD	$56, R9
	SUB	$1, R10
	CBNZ	R10, next

fail:
	NEG	R0, R0
	MOVD	R0, 0(R11)
	MOVD	R10, 8(R11)

exit:
	MOVD	$SYS_exit_group, R8
	MOVD	$127, R0
	SVC
	JMP	exit
