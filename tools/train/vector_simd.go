//go:build goexperiment.simd && amd64

package main

import (
	"simd/archsimd"
	"unsafe"
)

// AVX2 versions of the functions in vector.go. Each processes a vector as two 256-bit halves, and then clears the upper
// bits of the registers. Otherwise the scalar SSE code that follows would be many times slower.

type halfVector = archsimd.Float32x8

func (v *vector) asHalfVectors() *[2]halfVector {
	return (*[2]halfVector)(unsafe.Pointer(v))
}

func (v *vector) setSum(a, b *vector) {
	dst, x, y := v.asHalfVectors(), a.asHalfVectors(), b.asHalfVectors()
	dst[0], dst[1] = x[0].Add(y[0]), x[1].Add(y[1])
	archsimd.ClearAVXUpperBits()
}

func (v *vector) setScaled(a *vector, factor float32) {
	dst, x, y := v.asHalfVectors(), a.asHalfVectors(), archsimd.BroadcastFloat32x8(factor)
	dst[0], dst[1] = x[0].Mul(y), x[1].Mul(y)
	archsimd.ClearAVXUpperBits()
}

func (v *vector) add(a *vector) {
	dst, x := v.asHalfVectors(), a.asHalfVectors()
	dst[0], dst[1] = dst[0].Add(x[0]), dst[1].Add(x[1])
	archsimd.ClearAVXUpperBits()
}

func (v *vector) addScaled(a *vector, factor float32) {
	dst, x, y := v.asHalfVectors(), a.asHalfVectors(), archsimd.BroadcastFloat32x8(factor)
	dst[0], dst[1] = x[0].MulAdd(y, dst[0]), x[1].MulAdd(y, dst[1])
	archsimd.ClearAVXUpperBits()
}

func (v *vector) addProduct(a, b *vector) {
	dst, x, y := v.asHalfVectors(), a.asHalfVectors(), b.asHalfVectors()
	dst[0], dst[1] = x[0].MulAdd(y[0], dst[0]), x[1].MulAdd(y[1], dst[1])
	archsimd.ClearAVXUpperBits()
}

func (v *vector) setMaskedByPositive(a, b *vector) {
	dst, x, y := v.asHalfVectors(), a.asHalfVectors(), b.asHalfVectors()
	dst[0], dst[1] = x[0].Masked(y[0].Greater(halfVector{})), x[1].Masked(y[1].Greater(halfVector{}))
	archsimd.ClearAVXUpperBits()
}

func (v *vector) setDividedBySqrt(a, b *vector) {
	dst, x, y := v.asHalfVectors(), a.asHalfVectors(), b.asHalfVectors()
	dst[0], dst[1] = x[0].Div(y[0].Sqrt()), x[1].Div(y[1].Sqrt())
	archsimd.ClearAVXUpperBits()
}

func (v *vector) dot(a *vector) float32 {
	x, y := v.asHalfVectors(), a.asHalfVectors()
	partialSums8 := x[0].MulAdd(y[0], x[1].Mul(y[1]))
	partialSums4 := partialSums8.GetLo().Add(partialSums8.GetHi())
	archsimd.ClearAVXUpperBits()
	partialSums2 := partialSums4.ConcatAddPairs(partialSums4)
	return partialSums2.ConcatAddPairs(partialSums2).GetElem(0)
}
