// Stopping the bodies that leave the world or blow up, before they can do the same to others.
#include "physics/free_motion.hpp"
#include "physics/parts.hpp"

namespace crumple::physics {
namespace {

/// Not a number fails this too.
bool is_sound(const BodyState& body) {
    return length_squared(body.linear_velocity) < square(greatest_speed) &&
           length_squared(body.angular_velocity) < square(greatest_spin);
}

template <class Visit> void for_each_moving(const Bodies& bodies, Visit visit) {
    std::ranges::for_each(bodies.movers(), visit);
    for (const BodyId id : bodies.sensors()) {
        if (bodies.rigid(id).kind != BodyKind::fixed) {
            visit(id);
        }
    }
}

void halt(Scene::Parts& parts, BodyId id) {
    std::vector<BodyId> group{id};
    if (parts.bodies.is_dynamic(id)) {
        parts.bodies.find_group(id, group);
    }
    for (const BodyId member : group) {
        Sleep::put_to_sleep(parts.bodies[member]);
    }
}

void stop_if_unsound(Scene::Parts& parts, BodyId id) {
    if (!is_sound(parts.bodies[id])) {
        parts.strays.push_back({id, true});
        parts.bodies[id].linear_velocity = parts.bodies[id].angular_velocity = {};
        parts.bodies.slot(id).promise = 0;
    }
}

} // namespace

void Scene::stop_unsound() {
    for_each_moving(parts_->bodies, [&](BodyId id) { stop_if_unsound(*parts_, id); });
}

void stop_strays(Scene::Parts& parts) {
    for_each_moving(parts.bodies, [&](BodyId id) {
        BodyState& body = parts.bodies[id];
        if (is_inside(parts.settings.bounds, body)) {
            stop_if_unsound(parts, id);
        } else if (body.awake) {
            parts.strays.push_back({id, false});
        } else {
            Sleep::put_to_sleep(body); // It may have been pushed.
        }
    });
    std::ranges::stable_sort(parts.strays, {}, &Stray::body);
    parts.strays.erase(std::ranges::unique(parts.strays, {}, &Stray::body).begin(), parts.strays.end());
    for (const Stray& stray : parts.strays) {
        halt(parts, stray.body);
    }
}

std::vector<Stray> Scene::take_strays() { return std::exchange(parts_->strays, {}); }
bool Scene::is_outside(BodyId id) const { return !is_inside(parts_->settings.bounds, parts_->bodies[id]); }

} // namespace crumple::physics
