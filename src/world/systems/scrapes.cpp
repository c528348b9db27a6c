#include "world/systems/scrapes.hpp"

namespace crumple::world {
namespace {

/// W. Friction with less power wears nothing, so that a heap that creeps costs nothing.
constexpr float least_wearing_power = 200;

/// The share of the friction's work that goes into wear.
float abrasiveness(Surface surface) {
    switch (surface) {
    case Surface::grass:
    case Surface::snow:
    case Surface::ice:
    case Surface::rubber: return 0.1f;
    case Surface::dirt:
    case Surface::sand: return 0.4f;
    default: return 1;
    }
}

/// The plain box of a chassis ends at the belt line, so its cabin is in whatever its top slides on.
Bounds with_cabin(Bounds patch, const EntityDef& def) {
    if (const VehicleDesc* const car = def.vehicle();
        car != nullptr && !car->chassis_shape && car->extra_colliders.empty()) {
        patch.max.y += def.hull.max.y - def.hull.min.y;
    }
    return patch;
}

} // namespace

// A swinging part counts as its carrier.
bool Scrapes::wears(Index body) const {
    const Index worn = dents.source_of(body);
    return store.bodies[worn].health && !dents.parts.mounts[worn] && entities.owns(worn);
}

damage::Slide& Scrapes::slide_of(Index body, std::uint32_t side, const damage::Rub& rub) {
    const auto key_of = [](const damage::Slide& slide) { return std::pair(slide.body, slide.side); };
    const auto found = std::ranges::lower_bound(store.slides, std::pair(body, side), {}, key_of);
    if (found != store.slides.end() && key_of(*found) == std::pair(body, side)) {
        return *found;
    }
    return *store.slides.insert(found, damage::Slide::beginning(body, side, globals.time - globals.dt(), rub,
                                                                store.bodies[body].health->scrapes));
}

void Scrapes::rub(const physics::SolvedContact& contact, const Spot& own, const Bounds& patch, const Spot& other) {
    constexpr float borne_weights = 1.5f;
    if (!wears(own.body) || (own.tag & physics::wheel_tag) != 0 || !scene.has_body(own.body)) {
        return;
    }
    const Index body = dents.source_of(own.body);
    const EntityDef& def = entities.def(body);
    const Pose place = body == own.body ? Pose{} : dents.parts.mounts[own.body]->rest;
    const Quat to_body = place.rotation * inverse(scene.motion(own.body).pose.rotation);
    const float mass = def.body->mass.mass;
    // To slide under its own weight is how anything but a vehicle gets about.
    const float borne =
        def.vehicle() != nullptr ? 0 : borne_weights * mass * length(globals.config.gravity) * globals.dt();
    const Surface other_surface = surface_at(entities, scene, other);
    const damage::Rub rubbed{to_affine(place) * at_rest(store, own.body, own.tag, patch),
                             to_body * contact.sliding_velocity,
                             abrasiveness(other_surface) * contact.friction_work / mass,
                             contact.impulse > borne ? 1 - borne / contact.impulse : 0};

    damage::Slide& slide = slide_of(body, damage::side_facing(place.rotation * own.outwards), rubbed);
    const DamageState& before = *store.bodies[body].health;
    const float loss = std::min(slide.add(rubbed, globals.time, *def.damage), before.body);
    Scrape mark = slide.mark(def.hull);
    mark.patch = slide.side == damage::top_side ? with_cabin(mark.patch, def) : mark.patch;
    if (loss == 0 && damage::is_recorded(before.scrapes, mark)) {
        return;
    }
    const auto after = std::make_shared<DamageState>(before);
    after->body -= loss;
    damage::record_scrape(after->scrapes, mark);
    store.bodies.edit(body).health = after;
    if (loss > 0) {
        cars.apply_damage_effects(body);
    }

    Event& event = events.emit(EventKind::body_scraped, entities.entity(body), entities.entity(other.body));
    event.point = contact.point;
    event.body_health = after->body;
    event.part = body == own.body ? part_at(dents, own) : entities.entity(own.body);
    event.sliding_speed = length(contact.sliding_velocity);
    event.power = contact.friction_work / globals.dt();
    event.surface = surface_at(entities, scene, own);
    event.other_surface = other_surface;
}

void Scrapes::step(std::span<const physics::SolvedContact> of_structures) {
    std::erase_if(store.slides,
                  [&](const damage::Slide& slide) { return globals.time - slide.time > damage::Slide::longest_gap; });
    if (store.bodies.size() == 0) {
        return;
    }
    const float least_work = least_wearing_power * globals.dt();
    for (const auto contacts : {scene.slides(least_work, [&](Index body) { return wears(body); }), of_structures}) {
        for (const physics::SolvedContact& contact : contacts) {
            if (contact.friction_work > least_work) {
                rub(contact, spot_a(contact), contact.patch_a, spot_b(contact));
                rub(contact, spot_b(contact), contact.patch_b, spot_a(contact));
            }
        }
    }
}

} // namespace crumple::world
