#include "go_asm.h"
#include "textflag.h"

#define UNLESS_AVX2(portable) CMPB ·hasAVX2(SB), $0; JNE start; JMP portable(SB); start:

// EACH runs step at the offset CX+at of every eight elements.
#define EACH(step) \
	XORQ CX, CX; \
loop: \
	step(0); step(32); step(64); step(96); \
	ADDQ $128, CX; \
	CMPQ CX, $(4*const_Width); \
	JLT  loop

#define ADD_SCALED(at) VMULPS at(SI)(CX*1), Y1, Y0; VADDPS at(DI)(CX*1), Y0, Y0; VMOVUPS Y0, at(DI)(CX*1)

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-24
	UNLESS_AVX2(·addScaled)
	MOVQ         v+0(FP), DI
	VBROADCASTSS scale+8(FP), Y1
	MOVQ         a+16(FP), SI
	EACH(ADD_SCALED)
	VZEROUPPER
	RET

#define ADD_PRODUCT(at) VMOVUPS at(DX)(CX*1), Y1; ADD_SCALED(at)

TEXT ·addProductAVX2(SB), NOSPLIT, $0-24
	UNLESS_AVX2(·addProduct)
	MOVQ v+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	EACH(ADD_PRODUCT)
	VZEROUPPER
	RET

#define KEEP(at) VMOVDQU at(SI)(CX*1), Y0; VPCMPGTD Y1, Y0, Y0; VPAND at(DI)(CX*1), Y0, Y0; VMOVDQU Y0, at(DI)(CX*1)

TEXT ·keepWherePositiveAVX2(SB), NOSPLIT, $0-16
	UNLESS_AVX2(·keepWherePositive)
	MOVQ  v+0(FP), DI
	MOVQ  a+8(FP), SI
	VPXOR Y1, Y1, Y1
	EACH(KEEP)
	VZEROUPPER
	RET

#define DOT(at) VMOVUPS at(DI)(CX*1), Y1; VMULPS at(SI)(CX*1), Y1, Y1; VADDPS Y1, Y0, Y0

TEXT ·dotAVX2(SB), NOSPLIT, $0-20
	UNLESS_AVX2(·dot)
	MOVQ         a+0(FP), DI
	MOVQ         b+8(FP), SI
	VXORPS       Y0, Y0, Y0
	EACH(DOT)
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, ret+16(FP)
	VZEROUPPER
	RET
