#pragma once

#include <radial/exportable.hpp>

#include "plugins/rce/model.hpp"

namespace radial::rce {

void classifier_c(const Model& model, CStage& stage);

}  // namespace radial::rce
