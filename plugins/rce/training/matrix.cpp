#include "plugins/rce/training/matrix.hpp"

// Eigen's order of summation would otherwise follow the CPU's vectors and caches.
#define EIGEN_DONT_VECTORIZE
#define EIGEN_NO_CPUID
#define EIGEN_DEFAULT_L1_CACHE_SIZE 32768
#define EIGEN_DEFAULT_L2_CACHE_SIZE 262144
#define EIGEN_DEFAULT_L3_CACHE_SIZE 2097152
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <algorithm>

namespace radial::rce {
namespace {

Eigen::MatrixXd to_eigen(const Matrix& matrix) {
  Eigen::MatrixXd copy(matrix.rows(), matrix.columns());
  for (Eigen::Index r = 0; r < copy.rows(); ++r) {
    for (Eigen::Index c = 0; c < copy.cols(); ++c) copy(r, c) = matrix[r][c];
  }
  return copy;
}

Matrix from_eigen(const Eigen::MatrixXd& matrix) {
  Matrix copy(matrix.rows(), matrix.cols());
  for (Eigen::Index r = 0; r < matrix.rows(); ++r) {
    for (Eigen::Index c = 0; c < matrix.cols(); ++c) copy[r][c] = static_cast<float>(matrix(r, c));
  }
  return copy;
}

}  // namespace

Matrix& Matrix::operator*=(float factor) {
  for (float& value : values_) value *= factor;
  return *this;
}

void Matrix::clamp(float limit) {
  for (float& value : values_) value = std::min(std::max(value, -limit), limit);
}

void Matrix::append(const Matrix& more) {
  rows_ += more.rows_;
  columns_ = more.columns_;
  values_.insert(values_.end(), more.values_.begin(), more.values_.end());
}

Matrix Matrix::pick(const Rows& rows) const {
  Matrix picked(rows.size(), columns_);
  for (size_t r = 0; r < rows.size(); ++r) std::ranges::copy((*this)[rows[r]], picked[r].begin());
  return picked;
}

Matrix Matrix::transposed() const {
  Matrix result(columns_, rows_);
  for (size_t r = 0; r < rows_; ++r) {
    for (size_t c = 0; c < columns_; ++c) result[c][r] = (*this)[r][c];
  }
  return result;
}

float distance(std::span<const float> a, std::span<const float> b, Metric metric) {
  float sum = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const float gap = a[i] - b[i];
    sum += metric == Metric::l2 ? gap * gap : std::abs(gap);
  }
  return sum;
}

Matrix inverse_root(const Matrix& s) {
  Eigen::MatrixXd root = Eigen::MatrixXd::Identity(Eigen::Index(s.rows()), Eigen::Index(s.rows()));
  Eigen::LLT<Eigen::MatrixXd>(to_eigen(s)).matrixU().solveInPlace(root);
  return from_eigen(root);
}

Matrix leading_eigenvectors(const Matrix& s, size_t count) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(to_eigen(s));
  return from_eigen(solver.eigenvectors().rightCols(count).rowwise().reverse());
}

Matrix orthonormal(const Matrix& a) {
  Eigen::MatrixXd q = Eigen::MatrixXd::Identity(Eigen::Index(a.rows()), Eigen::Index(a.columns()));
  q.applyOnTheLeft(Eigen::HouseholderQR<Eigen::MatrixXd>(to_eigen(a)).householderQ());
  return from_eigen(q);
}

}  // namespace radial::rce
