#include "textflag.h"

#define SYS_exit_group 231

// The child shares the parent's stack, so it neither writes to it nor returns.
TEXT ·spawn(SB),NOSPLIT|NOFRAME,$0-64
	MOVQ	calls+32(FP), R12
	MOVQ	n+40(FP), R13
	MOVQ	failed+48(FP), BX
	MOVQ	trap+0(FP), AX
	MOVQ	a1+8(FP), DI
	MOVQ	a2+16(FP), SI
	MOVQ	a3+24(FP), DX
	XORQ	R10, R10
	XORQ	R8, R8
	SYSCALL
	TESTQ	AX, AX
	JEQ	next
	MOVQ	AX, result+56(FP)
	RET

next:
	MOVQ	0(R12), AX
	MOVQ	8(R12), DI
	MOVQ	16(R12), SI
	MOVQ	24(R12), DX
	MOVQ	32(R12), R10
	MOVQ	40(R12), R8
	MOVQ	48(R12), R9
	SYSCALL
	TESTQ	AX, AX
	JMI	fail
	ADDQ	$56, R12
	DECQ	R13
	JNE	next

fail:
	NEGQ	AX
	MOVQ	AX, 0(BX)
	MOVQ	R13, 8(BX)

exit:
	MOVQ	$SYS_exit_group, AX
	MOVQ	$127, DI
	SYSCALL
	JMP	exit
