#pragma once

#include "engine/graph/resolve.hpp"
#include "engine/model/model_file.hpp"

namespace radial {

/// Puts each `model`'s nodes behind it, as "model0/rce0", and gives each learner that ships a
/// model that one, or the one that its `model=` names.
void expand_models(Resolved& description, Purpose purpose);

/// Expands the `model` node of that name from a file that has been read.
void place_model(Description& description, const std::string& name, ModelFile model);

}  // namespace radial
