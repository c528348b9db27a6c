#include "soft/body.hpp"

namespace crumple::soft {
namespace {

constexpr Mat3 outer(Vec3 a, Vec3 b) { return {a * b.x, a * b.y, a * b.z}; }

/// Weighted sums over the nodes, of their places now and as built.
struct Match {
    Vec3 center, rest_center;
    Mat3 covariance, rest_covariance;

    /// The linear map that fits best.
    Mat3 map() const { return covariance * inverse_of_any_size(rest_covariance); }
};

Match match(const Body& body, const Column& weights, float total) {
    const Column3& rest = body.truss->rest;
    const auto moments = sum_over(weights.size(), [&](std::size_t node) {
        return std::array{body.position[node] * weights[node], rest[node] * weights[node]};
    });
    const Vec3 center = moments[0] / total;
    const Vec3 rest_center = moments[1] / total;
    const auto covariances = sum_over(weights.size(), [&](std::size_t node) {
        const Vec3 arm = (rest[node] - rest_center) * weights[node];
        return std::array{outer(body.position[node] - center, arm), outer(rest[node] - rest_center, arm)};
    });
    return {center, rest_center, covariances[0], covariances[1]};
}

/// The rotation nearest to `map`, found from one near it by turning each axis towards its image.
Quat rotation_of(const Mat3& map, Quat rotation) {
    constexpr int most_rounds = 40;
    for (int round = 0; round < most_rounds; ++round) {
        const Mat3 axes = to_matrix(rotation);
        const Vec3 torque = cross(axes.x, map.x) + cross(axes.y, map.y) + cross(axes.z, map.z);
        const float agreement = dot(axes.x, map.x) + dot(axes.y, map.y) + dot(axes.z, map.z);
        const Vec3 turn = torque / std::max({agreement * (2.0f / 3), length(torque), 1e-9f});
        rotation = normalized(Quat{turn.x / 2, turn.y / 2, turn.z / 2, 1} * rotation);
        if (length_squared(turn) < 1e-13f) {
            break;
        }
    }
    return rotation;
}

Beams unloaded(const Body& body, const Family& family) {
    const Column zeros(family.stiffness.size());
    Beams beams{zeros, zeros, zeros, zeros};
    for (const std::uint32_t node : body.layout().nodes) {
        const float span = length(body.position[node + family.step] - body.position[node]);
        const float crushed = std::max(0.0f, 1 - span / family.length);
        beams.rest[node] = span;
        beams.length[node] = span;
        beams.limit[node] = family.strength[node] * (1 + body.truss->recipe->hardening * crushed);
        beams.whole[node] = 1;
    }
    return beams;
}

} // namespace

Mat3 inverse_of_any_size(const Mat3& m) {
    const float scale = 1 / (m.x.x + m.y.y + m.z.z);
    return inverse(m * scale) * scale;
}

Body make_body(const std::shared_ptr<const Truss>& truss, const Pose& pose, std::span<const Vec3> offsets,
               std::span<const std::uint32_t> broken) {
    Body body{truss, pose.position, Column3(truss->mass.size(), truss->longest_step()), Column3(truss->mass.size()),
              {},    pose};
    for (const std::uint32_t node : body.layout().nodes) {
        body.position.set(node, pose.rotation * (truss->rest[node] + offsets[node]));
    }
    std::ranges::transform(truss->families, body.beams.begin(),
                           [&](const Family& family) { return unloaded(body, family); });
    for (const std::uint32_t beam : broken) {
        Beams& beams = body.beams[beam % direction_count];
        beams.whole[beam / direction_count] = broken_strength;
        beams.limit[beam / direction_count] *= broken_strength;
    }
    return body;
}

Bulk bulk_of(const Body& body) {
    const Truss& truss = *body.truss;
    // From one node's velocity, so that a small vibration is not lost beside the speed of the whole.
    const Vec3 base = body.velocity[body.layout().nodes.front()];
    const auto [moment, momentum] = sum_over(truss.mass.size(), [&](std::size_t node) {
        return std::array{body.position[node] * truss.mass[node], (body.velocity[node] - base) * truss.mass[node]};
    });
    Bulk bulk{.center = moment / truss.whole.mass, .velocity = base + momentum / truss.whole.mass};
    struct AboutCenter {
        Mat3 spread;
        Vec3 angular_momentum;
        float kinetic;
    };
    const auto [spread, angular_momentum, about_center] = sum_over(truss.mass.size(), [&](std::size_t node) {
        const Vec3 arm = body.position[node] - bulk.center;
        const Vec3 velocity = body.velocity[node] - bulk.velocity;
        const float mass = truss.mass[node];
        return AboutCenter{outer(arm * mass, arm), cross(arm * mass, velocity), mass * length_squared(velocity) / 2};
    });
    bulk.angular_momentum = angular_momentum;
    bulk.inertia = diagonal(splat(spread.x.x + spread.y.y + spread.z.z)) + spread * -1;
    bulk.spin = inverse_of_any_size(bulk.inertia) * bulk.angular_momentum;
    bulk.kinetic = about_center + truss.whole.mass * length_squared(bulk.velocity) / 2;
    bulk.unrest = std::max(0.0f, about_center - dot(bulk.spin, bulk.angular_momentum) / 2);
    return bulk;
}

void kick(Body& body, const Bulk& bulk, Vec3 velocity, Vec3 spin) {
    for (const std::uint32_t node : body.layout().nodes) {
        body.velocity.add(node, velocity + cross(spin, body.position[node] - bulk.center));
    }
}

void calm(Body& body, Bulk& bulk, float share) {
    for (const std::uint32_t node : body.layout().nodes) {
        const Vec3 rigid = bulk.velocity + cross(bulk.spin, body.position[node] - bulk.center);
        body.velocity.set(node, mix(body.velocity[node], rigid, share));
    }
    const float lost = bulk.unrest * (1 - square(1 - share));
    body.damped += lost;
    bulk.unrest -= lost;
    bulk.kinetic -= lost;
}

void carry(Body& body, const Pose& pose) {
    const Mat3 turn = to_matrix(normalized(pose.rotation * inverse(body.frame.rotation)));
    for (const std::uint32_t node : body.layout().nodes) {
        body.position.set(node, turn * body.position[node]);
        body.velocity.set(node, turn * body.velocity[node]);
    }
    body.origin = pose.position;
    body.frame = pose;
}

void fit_frame(Body& body) {
    const Match sums = match(body, body.truss->cabin, 1);
    const Quat rotation = rotation_of(sums.map(), body.frame.rotation);
    const Vec3 origin = body.origin + (sums.center - rotation * sums.rest_center);
    // By what the origin has really moved, after rounding.
    const Vec3 shift = body.origin - origin;
    for (const std::uint32_t node : body.layout().nodes) {
        body.position.add(node, shift);
    }
    body.origin = origin;
    body.frame = {origin, rotation};
}

std::vector<Vec3> offsets_of(const Body& body) {
    const Mat3 to_frame = to_matrix(inverse(body.frame.rotation));
    std::vector<Vec3> offsets(body.layout().stand_in.size());
    std::ranges::transform(body.layout().stand_in, offsets.begin(),
                           [&](std::uint32_t node) { return to_frame * body.position[node] - body.truss->rest[node]; });
    return offsets;
}

Affine squeeze_of(const Body& body) {
    const Match sums = match(body, body.truss->mass, body.truss->whole.mass);
    const Mat3 to_frame = to_matrix(inverse(body.frame.rotation));
    const Mat3 map = to_frame * sums.map();
    return {map.x, map.y, map.z, to_frame * sums.center - map * sums.rest_center};
}

std::vector<std::uint32_t> broken_beams(const Body& body) {
    std::vector<std::uint32_t> broken;
    for (const std::uint32_t node : body.layout().nodes) {
        for (std::uint32_t direction = 0; direction < direction_count; ++direction) {
            if (body.beams[direction].whole[node] < 1) {
                broken.push_back(node * std::uint32_t{direction_count} + direction);
            }
        }
    }
    return broken;
}

float elastic_energy(const Body& body) {
    double energy = 0;
    for (std::size_t direction = 0; direction < direction_count; ++direction) {
        const Family& family = body.truss->families[direction];
        for (const std::uint32_t node : body.layout().nodes) {
            const float stretch =
                length(body.position[node + family.step] - body.position[node]) - body.beams[direction].rest[node];
            const float beyond = stretch - std::clamp(stretch, -family.slack[node], 0.0f);
            const float soft = family.stiffness[node] - family.relief[node];
            energy += (soft * square(stretch) + family.relief[node] * square(beyond)) / 2;
        }
    }
    return static_cast<float>(energy);
}

Status resume(Body& body, const RecipePtr& recipe) {
    const std::size_t size = whole_lanes(recipe->layout->grid.node_count());
    CRUMPLE_TRY(expect(body.truss && body.truss->whole.mass > 0, "mass"));
    CRUMPLE_TRY(expect(body.position.x.size() == size && body.velocity.x.size() == size, "position"));
    for (const Beams& beams : body.beams) {
        for (const Field& row : type_of<Beams>().fields) {
            CRUMPLE_TRY(expect(std::cmp_equal(row.type().get(row.in(&beams)), size), "beams"));
        }
    }
    body.truss = build_truss(recipe, body.truss->whole);
    body.position = body.position.with_margin(body.truss->longest_step());
    return {};
}

Type Beams::table() {
    using T = Beams;
    return record<T>("", row<&T::rest>("rest"), row<&T::length>("length"), row<&T::limit>("limit"),
                     row<&T::whole>("whole"));
}

Type Body::table() {
    using T = Body;
    return record<T>("", row<&T::truss>("mass"), row<&T::origin>("origin"), row<&T::position>("position"),
                     row<&T::velocity>("velocity"), row<&T::beams>("beams"), row<&T::frame>("frame"),
                     row<&T::plastic>("plastic"), row<&T::damped>("damped"));
}

} // namespace crumple::soft
