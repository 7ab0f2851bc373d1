#include "go_asm.h"
#include "textflag.h"

// NEON versions of the functions in kernel.go. A vector is 32 bytes and fills two V registers, so an index is shifted
// by 5 to address a vector and by 6 to address a pair of vectors.

// MULTIPLY_ROUNDED is multiplyRounded on the V registers with these numbers. It encodes SQRDMULH, which the assembler
// has no mnemonic for. It differs from the generic version only for a weight of exactly -1, which training excludes.
#define MULTIPLY_ROUNDED(x, weight, to) WORD $(0x6e60b400 | (weight)<<16 | (x)<<5 | (to))

// The field offsets of threats.PatternCodeChange.
#define CodeChange_Cell 0
#define CodeChange_Old 4
#define CodeChange_New 8
#define CodeChange__size 12

// UPDATE_LINE adds or subtracts the cell embedding in V0-V1 (X's perspective) and V2-V3 (O's) on line d of the cell
// whose line indexes are at R7, gated by pattern pair d in R10.
#define UPDATE_LINE(op, d) \
	UBFX  $(8*d), R10, $8, R8                    \
	MOVBU (Evaluator_cellLines+d)(R7), R9        \
	ADD   R8<<6, R2, R8                          \
	ADD   R9<<6, R0, R9                          \
	VLD1  (R8), [V4.H8, V5.H8, V6.H8, V7.H8]     \
	VLD1  (R9), [V16.H8, V17.H8, V18.H8, V19.H8] \
	MULTIPLY_ROUNDED(0, 4, 4)                    \
	MULTIPLY_ROUNDED(1, 5, 5)                    \
	MULTIPLY_ROUNDED(2, 6, 6)                    \
	MULTIPLY_ROUNDED(3, 7, 7)                    \
	op    V4.H8, V16.H8, V16.H8                  \
	op    V5.H8, V17.H8, V17.H8                  \
	op    V6.H8, V18.H8, V18.H8                  \
	op    V7.H8, V19.H8, V19.H8                  \
	VST1  [V16.H8, V17.H8, V18.H8, V19.H8], (R9)

// UPDATE_CELL applies UPDATE_LINE to all four lines, for the codes at offset codes of the PatternCodeChange at R3.
// It computes the pattern pairs as PatternCodes.PatternPairs does.
#define UPDATE_CELL(op, codes) \
	MOVHU codes(R3), R8                          \
	MOVHU (codes+2)(R3), R9                      \
	MOVHU (R6)(R8<<1), R8                        \
	MOVHU (R6)(R9<<1), R9                        \
	ADD   R8<<6, R1, R8                          \
	ADD   R9<<6, R1, R9                          \
	VLD1  (R8), [V4.H8, V5.H8, V6.H8, V7.H8]     \
	VLD1  (R9), [V16.H8, V17.H8, V18.H8, V19.H8] \
	VADD  V4.H8, V18.H8, V0.H8                   \
	VADD  V5.H8, V19.H8, V1.H8                   \
	VADD  V6.H8, V16.H8, V2.H8                   \
	VADD  V7.H8, V17.H8, V3.H8                   \
	MOVWU codes(R3), R10                         \
	EOR   R10>>12, R10, R8                       \
	AND   $0xf0f0, R8                            \
	EOR   R8, R10                                \
	EOR   R8<<12, R10                            \
	UPDATE_LINE(op, 0)                           \
	UPDATE_LINE(op, 1)                           \
	UPDATE_LINE(op, 2)                           \
	UPDATE_LINE(op, 3)

TEXT ·updateLines(SB), NOSPLIT, $0-56
	MOVD lines_base+0(FP), R0
	MOVD changes_base+24(FP), R3
	MOVD changes_len+32(FP), R4
	MOVD e+48(FP), R5
	MOVD Evaluator_model(R5), R1
	ADD  $Model_sideGates, R1, R2
	ADD  $Model_featureByCode, R1, R6
	ADD  $Weights_CellEmbedding, R1
	B    check_count

change_loop:
	MOVWU CodeChange_Cell(R3), R7
	ADD   R7<<2, R5, R7
	UPDATE_CELL(VSUB, CodeChange_Old)
	UPDATE_CELL(VADD, CodeChange_New)
	ADD   $CodeChange__size, R3

check_count:
	SUBS $1, R4
	BGE  change_loop
	RET

// ACCUMULATE adds V4-V7 to the sums in V0-V3, as addSaturating does.
#define ACCUMULATE \
	VSQADD V4.H8, V0.H8, V0.H8 \
	VSQADD V5.H8, V1.H8, V1.H8 \
	VSQADD V6.H8, V2.H8, V2.H8 \
	VSQADD V7.H8, V3.H8, V3.H8

TEXT ·poolLines(SB), NOSPLIT, $0-40
	MOVD  lines_base+16(FP), R0
	MOVD  lines_len+24(FP), R1
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V31.B16
	B     check_count

line_loop:
	VLD1.P 64(R0), [V4.H8, V5.H8, V6.H8, V7.H8]
	VSMAX  V31.H8, V4.H8, V4.H8
	VSMAX  V31.H8, V5.H8, V5.H8
	VSMAX  V31.H8, V6.H8, V6.H8
	VSMAX  V31.H8, V7.H8, V7.H8
	ACCUMULATE

check_count:
	SUBS $1, R1
	BGE  line_loop
	MOVD x+0(FP), R0
	MOVD o+8(FP), R1
	VST1 [V0.H8, V1.H8], (R0)
	VST1 [V2.H8, V3.H8], (R1)
	RET

TEXT ·applyDense(SB), NOSPLIT, $0-24
	MOVD  in+8(FP), R0
	MOVD  layer+16(FP), R1
	ADD   $(2*const_VectorWidth*64), R1, R2 // the bias, which follows the matrix
	VLD1  (R2), [V0.H8, V1.H8, V2.H8, V3.H8]
	VMOVI $0, V31.B16

row_loop:
	VLD1R.P 2(R0), [V16.H8]
	VLD1.P  64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	VSMAX   V31.H8, V16.H8, V16.H8
	MULTIPLY_ROUNDED(16, 4, 4)
	MULTIPLY_ROUNDED(16, 5, 5)
	MULTIPLY_ROUNDED(16, 6, 6)
	MULTIPLY_ROUNDED(16, 7, 7)
	ACCUMULATE
	CMP     R1, R2
	BNE     row_loop
	MOVD    out+0(FP), R0
	VST1    [V0.H8, V1.H8, V2.H8, V3.H8], (R0)
	RET

// ADD_VECTOR adds V2-V3 to the move vector in V0-V1.
#define ADD_VECTOR \
	VADD V2.H8, V0.H8, V0.H8 \
	VADD V3.H8, V1.H8, V1.H8

// ADD_LINE adds gated line d of the CellFeatures at R1 to the move vector.
#define ADD_LINE(d) \
	MOVBU (CellFeatures_PatternPairs+d)(R1), R8 \
	MOVBU (CellFeatures_LineIndexes+d)(R1), R9  \
	ADD   R8<<5, R5, R8                         \
	ADD   R9<<6, R3, R9                         \
	VLD1  (R8), [V4.H8, V5.H8]                  \
	VLD1  (R9), [V2.H8, V3.H8]                  \
	MULTIPLY_ROUNDED(2, 4, 2)                   \
	MULTIPLY_ROUNDED(3, 5, 3)                   \
	ADD_VECTOR

TEXT ·computePolicy(SB), NOSPLIT, $0-96
	MOVD  moves_base+0(FP), R0
	MOVD  cellFeatures_base+24(FP), R1
	MOVD  cellFeatures_len+32(FP), R2
	MOVD  lines_base+48(FP), R3
	MOVD  side+72(FP), R8
	ADD   R8<<5, R3
	MOVD  m+80(FP), R8
	ADD   $Weights_MoveEmbedding, R8, R4
	ADD   $Weights_MoveGate, R8, R5
	ADD   $Weights_ProximityEmbedding, R8, R6
	MOVD  policyQuery+88(FP), R8
	VLD1  (R8), [V6.H8, V7.H8]
	VMOVI $0, V31.B16
	B     check_count

move_loop:
	MOVHU CellFeatures_FeatureIndexes(R1), R8
	MOVHU (CellFeatures_FeatureIndexes+2)(R1), R9
	MOVHU CellFeatures_ProximityIndex(R1), R10
	ADD   R8<<6, R4, R8
	ADD   R9<<6, R4, R9
	ADD   $32, R9
	ADD   R10<<5, R6, R10
	VLD1  (R8), [V0.H8, V1.H8]
	VLD1  (R9), [V2.H8, V3.H8]
	ADD_VECTOR
	VLD1  (R10), [V2.H8, V3.H8]
	ADD_VECTOR
	ADD_LINE(0)
	ADD_LINE(1)
	ADD_LINE(2)
	ADD_LINE(3)

	// Dot product: four partial sums of four products each, then a horizontal add.
	VSMAX   V31.H8, V0.H8, V0.H8
	VSMAX   V31.H8, V1.H8, V1.H8
	VSMULL  V6.H4, V0.H4, V2.S4
	VSMLAL2 V6.H8, V0.H8, V2.S4
	VSMLAL  V7.H4, V1.H4, V2.S4
	VSMLAL2 V7.H8, V1.H8, V2.S4
	VADDV   V2.S4, V2
	VMOV    V2.S[0], R8
	ASRW    $9, R8
	MOVHU   CellFeatures_Cell(R1), R9
	MOVH    R9, ScoredMove_Cell(R0)
	MOVH    R8, ScoredMove_Logit(R0)
	ADD     $CellFeatures__size, R1
	ADD     $ScoredMove__size, R0

check_count:
	SUBS $1, R2
	BGE  move_loop
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVD bucket+0(FP), R0
	PRFM (R0), PLDL1KEEP
	RET
