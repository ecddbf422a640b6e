// Lanes lie across a result's columns, never along a sum, so a vector's width changes no result.
#include <algorithm>

#include "plugins/rce/training/matrix.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/rce/training/matrix_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef RADIAL_RCE_MATRIX_TERMS
#define RADIAL_RCE_MATRIX_TERMS
namespace radial::rce {

enum class Term : uint8_t { product, squared_gap, gap };

/// A matrix or its transpose.
struct Strided {
  const float* values;
  size_t rows;
  size_t row_step;
  size_t column_step;
};

}  // namespace radial::rce
#endif

HWY_BEFORE_NAMESPACE();
namespace radial::rce::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, kMaxVectorLanes> kFloats;
using Floats = hn::Vec<decltype(kFloats)>;

template <Term kTerm>
HWY_INLINE Floats term(Floats a, Floats b) {
  if constexpr (kTerm == Term::product) return hn::Mul(a, b);
  const Floats gap = hn::Sub(a, b);
  return kTerm == Term::gap ? hn::Abs(gap) : hn::Mul(gap, gap);
}

/// Adds terms `first` to `last` of every sum in kRows rows of the result.
template <Term kTerm, size_t kRows>
void add_terms(const Strided a, const Matrix& b, size_t row, size_t first, size_t last,
               Matrix& result) {
  const size_t stride = b.stride();
  for (size_t column = 0; column < b.columns(); column += hn::Lanes(kFloats)) {
    float* out = &result[row][column];
    Floats sums[kRows];
    for (size_t r = 0; r < kRows; ++r) sums[r] = hn::Load(kFloats, out + r * stride);
    const float* left = a.values + row * a.row_step + first * a.column_step;
    const float* right = &b[first][column];
    for (size_t k = first; k < last; ++k, left += a.column_step, right += stride) {
      const Floats across = hn::Load(kFloats, right);
#pragma GCC unroll 8
      for (size_t r = 0; r < kRows; ++r) {
        sums[r] = hn::Add(sums[r], term<kTerm>(hn::Set(kFloats, left[r * a.row_step]), across));
      }
    }
    for (size_t r = 0; r < kRows; ++r) hn::Store(sums[r], kFloats, out + r * stride);
  }
}

template <Term kTerm>
Matrix sum_terms(const Strided& a, const Matrix& b) {
  constexpr size_t kTileRows = 8;
  constexpr size_t kTermsInCache = 128;
  Matrix result(a.rows, b.columns());
  for (size_t first = 0; first < b.rows(); first += kTermsInCache) {
    const size_t last = std::min(first + kTermsInCache, b.rows());
    size_t row = 0;
    for (; row + kTileRows <= a.rows; row += kTileRows) {
      add_terms<kTerm, kTileRows>(a, b, row, first, last, result);
    }
    for (; row < a.rows; ++row) add_terms<kTerm, 1>(a, b, row, first, last, result);
  }
  return result;
}

}  // namespace

Matrix combine(Term kind, const Strided& a, const Matrix& b) {
  if (kind == Term::product) return sum_terms<Term::product>(a, b);
  return kind == Term::gap ? sum_terms<Term::gap>(a, b) : sum_terms<Term::squared_gap>(a, b);
}

}  // namespace radial::rce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace radial::rce {

HWY_EXPORT(combine);

Matrix operator*(const Matrix& a, const Matrix& b) {
  return HWY_DYNAMIC_DISPATCH(combine)(Term::product, {a.all().data(), a.rows(), a.stride(), 1}, b);
}

Matrix inner(const Matrix& a, const Matrix& b) {
  return HWY_DYNAMIC_DISPATCH(combine)(Term::product, {a.all().data(), a.columns(), 1, a.stride()},
                                       b);
}

Matrix distances(const Matrix& a, const Matrix& b, Metric metric) {
  const Term kind = metric == Metric::l2 ? Term::squared_gap : Term::gap;
  return HWY_DYNAMIC_DISPATCH(combine)(kind, {a.all().data(), a.rows(), a.stride(), 1}, b);
}

}  // namespace radial::rce
#endif
