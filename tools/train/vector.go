//go:build !(goexperiment.simd && amd64)

package main

import "math"

// Generic vector arithmetic for training. vector_simd.go has AVX2 versions, which are several times faster.

// setSum sets v to a+b.
func (v *vector) setSum(a, b *vector) {
	for i := range v {
		v[i] = a[i] + b[i]
	}
}

// setScaled sets v to a*factor.
func (v *vector) setScaled(a *vector, factor float32) {
	for i := range v {
		v[i] = a[i] * factor
	}
}

// add adds a to v.
func (v *vector) add(a *vector) {
	v.setSum(v, a)
}

// addScaled adds a*factor to v.
func (v *vector) addScaled(a *vector, factor float32) {
	for i := range v {
		v[i] += a[i] * factor
	}
}

// addProduct adds the element-wise product of a and b to v.
func (v *vector) addProduct(a, b *vector) {
	for i := range v {
		v[i] += a[i] * b[i]
	}
}

// setMaskedByPositive sets v to a where b is positive, and to 0 elsewhere. If a equals b, this is relu.
func (v *vector) setMaskedByPositive(a, b *vector) {
	for i := range v {
		if b[i] > 0 {
			v[i] = a[i]
		} else {
			v[i] = 0
		}
	}
}

// setDividedBySqrt sets v to a/sqrt(b), element-wise.
func (v *vector) setDividedBySqrt(a, b *vector) {
	for i := range v {
		v[i] = a[i] / float32(math.Sqrt(float64(b[i])))
	}
}

// dot returns the dot product of v and a.
func (v *vector) dot(a *vector) (sum float32) {
	for i := range v {
		sum += v[i] * a[i]
	}
	return sum
}
