// Casting rays at colliders and at pictures of them.
#pragma once

#include "physics/scene.hpp"

#include <crumple/model.hpp>

#include <optional>

namespace crumple::test {

/// A solid alone in a scene.
class Probe {
public:
    explicit Probe(const physics::SolidPtr& solid, const Pose& pose = {});
    std::optional<float> operator()(const Ray& ray) const;

private:
    std::shared_ptr<Jobs> jobs_ = std::make_shared<Jobs>();
    std::shared_ptr<physics::Scene> scene_;
};

/// To the nearest triangle of a model.
std::optional<float> distance_along(const Ray& ray, const Model& model);

} // namespace crumple::test
