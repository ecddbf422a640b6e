// The compact learner's arithmetic. Every sum runs in one fixed order, with no fused multiply-add,
// so a model is the same bytes on every CPU.
#pragma once

#include <cstddef>
#include <span>

#include "plugins/rce/aligned.hpp"
#include "plugins/rce/model.hpp"
#include "plugins/rce/training/examples.hpp"

namespace radial::rce {

/// Rows are padded to whole vectors.
class Matrix {
 public:
  Matrix() = default;
  Matrix(size_t rows, size_t columns)
      : rows_(rows), columns_(columns), values_(rows * round_up(columns, kMaxVectorLanes)) {}

  size_t rows() const { return rows_; }
  size_t columns() const { return columns_; }
  size_t stride() const { return round_up(columns_, kMaxVectorLanes); }

  std::span<float> operator[](size_t row) { return {&values_[row * stride()], columns_}; }
  std::span<const float> operator[](size_t row) const {
    return {&values_[row * stride()], columns_};
  }
  /// With the padding.
  std::span<float> all() { return values_; }
  std::span<const float> all() const { return values_; }

  Matrix& operator*=(float factor);
  /// Holds every value within +-`limit`.
  void clamp(float limit);
  void append(const Matrix& more);
  Matrix pick(const Rows& rows) const;
  Matrix transposed() const;

 private:
  size_t rows_ = 0;
  size_t columns_ = 0;
  AlignedVector<float> values_;
};

Matrix operator*(const Matrix& a, const Matrix& b);

/// The transpose of `a`, times `b`.
Matrix inner(const Matrix& a, const Matrix& b);

/// From each row of `a` to each column of `b`. For L2 they are squared.
Matrix distances(const Matrix& a, const Matrix& b, Metric metric);

float distance(std::span<const float> a, std::span<const float> b, Metric metric);

/// W with W' S W = I, for a positive definite S.
Matrix inverse_root(const Matrix& s);

/// The eigenvectors of a symmetric matrix with the `count` largest eigenvalues, as columns.
Matrix leading_eigenvectors(const Matrix& s, size_t count);

/// Orthonormal columns that span those of `a`.
Matrix orthonormal(const Matrix& a);

}  // namespace radial::rce
