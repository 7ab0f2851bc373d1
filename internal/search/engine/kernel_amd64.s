#include "go_asm.h"
#include "textflag.h"

// AVX2 versions of the functions in kernel.go. A vector is 32 bytes and fills one Y register, so an index is shifted
// by 5 to address a vector and by 6 to address a pair of vectors. VPMULHRSW implements multiplyRounded.

// The field offsets of threats.PatternCodeChange.
#define CodeChange_Cell 0
#define CodeChange_Old 4
#define CodeChange_New 8
#define CodeChange__size 12

// LOAD_CELL reads the codes at offset codes of the PatternCodeChange at SI. It sets x and o to the cell's embedding
// from X's and O's perspective, and pairs to the result of PatternCodes.PatternPairs.
#define LOAD_CELL(codes, x, o, pairs) \
	MOVWLZX codes(SI), R8                              \
	MOVWLZX (codes+2)(SI), R9                          \
	MOVWLZX Model_featureByCode(BX)(R8*2), R8          \
	MOVWLZX Model_featureByCode(BX)(R9*2), R9          \
	SHLL    $6, R8                                     \
	SHLL    $6, R9                                     \
	VMOVDQU Weights_CellEmbedding(BX)(R8*1), x         \
	VMOVDQU Weights_CellEmbedding(BX)(R9*1), o         \
	VPADDW  (Weights_CellEmbedding+32)(BX)(R9*1), x, x \
	VPADDW  (Weights_CellEmbedding+32)(BX)(R8*1), o, o \
	MOVL    codes(SI), pairs                           \
	MOVL    pairs, R8                                  \
	SHRL    $12, R8                                    \
	XORL    pairs, R8                                  \
	ANDL    $0xf0f0, R8                                \
	XORL    R8, pairs                                  \
	SHLL    $12, R8                                    \
	XORL    R8, pairs

// UPDATE_LINE updates line d of cell DX, and shifts the next pattern pairs into the low bytes of R11 and R12.
#define UPDATE_LINE(d) \
	MOVBLZX   R11, R8                                \
	MOVBLZX   R12, R9                                \
	MOVBLZX   (Evaluator_cellLines+d)(DI)(DX*4), R10 \
	SHLL      $6, R8                                 \
	SHLL      $6, R9                                 \
	SHLL      $6, R10                                \
	VPMULHRSW Model_sideGates(BX)(R8*1), Y0, Y4      \
	VPMULHRSW (Model_sideGates+32)(BX)(R8*1), Y1, Y5 \
	VPMULHRSW Model_sideGates(BX)(R9*1), Y2, Y6      \
	VPMULHRSW (Model_sideGates+32)(BX)(R9*1), Y3, Y7 \
	VPSUBW    Y4, Y6, Y6                             \
	VPSUBW    Y5, Y7, Y7                             \
	VPADDW    (AX)(R10*1), Y6, Y6                    \
	VPADDW    32(AX)(R10*1), Y7, Y7                  \
	VMOVDQU   Y6, (AX)(R10*1)                        \
	VMOVDQU   Y7, 32(AX)(R10*1)                      \
	SHRL      $8, R11                                \
	SHRL      $8, R12

TEXT ·updateLinesAVX2(SB), NOSPLIT, $0-56
	MOVQ lines_base+0(FP), AX
	MOVQ changes_base+24(FP), SI
	MOVQ changes_len+32(FP), CX
	MOVQ e+48(FP), DI
	MOVQ Evaluator_model(DI), BX
	JMP  check_count

change_loop:
	MOVL CodeChange_Cell(SI), DX
	LOAD_CELL(CodeChange_Old, Y0, Y1, R11)
	LOAD_CELL(CodeChange_New, Y2, Y3, R12)
	UPDATE_LINE(0)
	UPDATE_LINE(1)
	UPDATE_LINE(2)
	UPDATE_LINE(3)
	ADDQ $CodeChange__size, SI

check_count:
	DECQ CX
	JGE  change_loop
	VZEROUPPER
	RET

TEXT ·poolLinesAVX2(SB), NOSPLIT, $0-40
	MOVQ  lines_base+16(FP), SI
	MOVQ  lines_len+24(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y7, Y7, Y7
	JMP   check_count

line_loop:
	VPMAXSW (SI), Y7, Y2
	VPMAXSW 32(SI), Y7, Y3
	VPADDSW Y2, Y0, Y0
	VPADDSW Y3, Y1, Y1
	ADDQ    $64, SI

check_count:
	DECQ    CX
	JGE     line_loop
	MOVQ    x+0(FP), AX
	MOVQ    o+8(FP), BX
	VMOVDQU Y0, (AX)
	VMOVDQU Y1, (BX)
	VZEROUPPER
	RET

TEXT ·applyDenseAVX2(SB), NOSPLIT, $0-24
	MOVQ    in+8(FP), SI
	MOVQ    layer+16(FP), BX
	VMOVDQU (2*const_VectorWidth*64)(BX), Y0 // the bias, which follows the matrix
	VMOVDQU (2*const_VectorWidth*64+32)(BX), Y1
	VPXOR   Y7, Y7, Y7
	XORL    CX, CX

row_loop:
	VPBROADCASTW (SI)(CX*2), Y2
	VPMAXSW      Y2, Y7, Y2
	VPMULHRSW    32(BX), Y2, Y3
	VPMULHRSW    (BX), Y2, Y2
	VPADDSW      Y2, Y0, Y0
	VPADDSW      Y3, Y1, Y1
	ADDQ         $64, BX
	INCL         CX
	CMPL         CX, $(2*const_VectorWidth)
	JB           row_loop
	MOVQ         out+0(FP), AX
	VMOVDQU      Y0, (AX)
	VMOVDQU      Y1, 32(AX)
	VZEROUPPER
	RET

// ADD_LINE adds gated line d of the CellFeatures at SI to the move vector in Y0.
#define ADD_LINE(d) \
	MOVBLZX   (CellFeatures_PatternPairs+d)(SI), R8 \
	MOVBLZX   (CellFeatures_LineIndexes+d)(SI), R9  \
	SHLL      $5, R8                                \
	SHLL      $6, R9                                \
	VMOVDQU   (AX)(R9*1), Y1                        \
	VPMULHRSW Weights_MoveGate(BX)(R8*1), Y1, Y1    \
	VPADDW    Y1, Y0, Y0

TEXT ·computePolicyAVX2(SB), NOSPLIT, $0-96
	MOVQ    moves_base+0(FP), DI
	MOVQ    cellFeatures_base+24(FP), SI
	MOVQ    cellFeatures_len+32(FP), CX
	MOVQ    side+72(FP), AX
	SHLQ    $5, AX
	ADDQ    lines_base+48(FP), AX
	MOVQ    m+80(FP), BX
	MOVQ    policyQuery+88(FP), DX
	VMOVDQU (DX), Y6
	VPXOR   Y7, Y7, Y7
	JMP     check_count

move_loop:
	MOVWLZX CellFeatures_FeatureIndexes(SI), R8
	MOVWLZX (CellFeatures_FeatureIndexes+2)(SI), R9
	MOVWLZX CellFeatures_ProximityIndex(SI), R10
	SHLL    $6, R8
	SHLL    $6, R9
	SHLL    $5, R10
	VMOVDQU Weights_MoveEmbedding(BX)(R8*1), Y0
	VPADDW  (Weights_MoveEmbedding+32)(BX)(R9*1), Y0, Y0
	VPADDW  Weights_ProximityEmbedding(BX)(R10*1), Y0, Y0
	ADD_LINE(0)
	ADD_LINE(1)
	ADD_LINE(2)
	ADD_LINE(3)

	// Dot product: VPMADDWD yields eight partial sums, which are reduced to four, two and one.
	VPMAXSW      Y0, Y7, Y0
	VPMADDWD     Y6, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, R8
	SARL         $9, R8
	MOVWLZX      CellFeatures_Cell(SI), R9
	MOVW         R9, ScoredMove_Cell(DI)
	MOVW         R8, ScoredMove_Logit(DI)
	ADDQ         $CellFeatures__size, SI
	ADDQ         $ScoredMove__size, DI

check_count:
	DECQ CX
	JGE  move_loop
	VZEROUPPER
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVQ       bucket+0(FP), AX
	PREFETCHT0 (AX)
	RET
