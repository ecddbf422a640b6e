// All that a program needs to embed Radial. A plugin includes radial/plugin.hpp instead.
#pragma once

#include "radial/description.hpp"
#include "radial/error.hpp"
#include "radial/input.hpp"
#include "radial/inspect.hpp"
#include "radial/options.hpp"
#include "radial/pipeline.hpp"
#include "radial/result.hpp"
#include "radial/run_report.hpp"
