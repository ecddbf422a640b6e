#pragma once

#include "engine/graph/resolve.hpp"

namespace radial {

/// Puts each `model`'s nodes behind it, as "model0/rce0", and gives each learner that ships a
/// model that one, or the one that its `model=` names.
void expand_models(Resolved& description, Purpose purpose);

}  // namespace radial
