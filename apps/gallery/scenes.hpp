// What the gallery does to a car, and the picture that it takes afterwards.
#pragma once

#include "tools/rig/assembly.hpp"

#include <crumple/render.hpp>

#include <functional>

namespace crumple::gallery {

struct Scene {
    std::string name, label;
    std::function<Result<Image>(Renderer&, const rig::Assembly&)> photograph;
};

/// The wall at four speeds, the other standard tests, a long scrape and a derby.
std::vector<Scene> all_scenes();

} // namespace crumple::gallery
