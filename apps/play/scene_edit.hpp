// Changes values in the text of a scene, and leaves every other byte as its author wrote it: comments, order, layout,
// tags and spellings.
#pragma once

#include "io/json.hpp"

namespace crumple::play {

/// Writes into the entity's components whatever differs from `before` to `after`, which are the components with every
/// field. It refuses unless the new text reads back with those values. Text in UTF-16 comes back as UTF-8.
Result<std::string> with_changes(const std::string& scene, const std::string& entity, const Json& before,
                                 const Json& after);

} // namespace crumple::play
