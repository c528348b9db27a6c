// Models that are in no file, such as the copy that rigging cuts. Each goes by a name like `memory:1f0c…` for as long
// as anything in the process holds it. Whatever saves such a name has to save the model too.
#pragma once

#include <crumple/model.hpp>

namespace crumple::assets {

using ModelPtr = std::shared_ptr<const Model>;

/// It follows from the model's content, so every process gives the same.
std::string held_name(const Model& model);

/// Gives the model that has this name already, if there is one.
ModelPtr hold_model(const std::string& name, Model model);

Result<ModelPtr> held_model(const std::string& name);

} // namespace crumple::assets
