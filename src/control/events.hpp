// Events as commands report them: with names, which outlive the entities, and with only the fields of their kind.
#pragma once

#include "control/codec.hpp"

#include <crumple/world.hpp>

#include <deque>
#include <map>

namespace crumple::control {

struct EventReport {
    EventKind event = EventKind::body_impact;
    std::uint64_t frame = 0;
    std::string entity;
    std::optional<std::string> other, part, vehicle;
    std::optional<float> speed, depth, force;
    std::optional<Vec3> point;
    std::optional<float> body_health;
    std::optional<std::string> compartment;
    std::optional<std::string> a, b;
    std::optional<float> penetration;
    std::optional<bool> repeated;

    static Type table();
};

/// The events that nobody has asked for yet.
struct EventQueue {
    static constexpr std::size_t capacity = 100'000;

    std::deque<EventReport> reports, withdrawn;
    std::uint64_t dropped = 0;                  ///< The oldest go first when it is full.
    std::map<Entity, std::string> loose_wheels; ///< One is gone by the time that its expiry is reported.

    /// Takes the world's events, which its next step would discard. They are added to `copies` too, if it is given.
    void take_from(World& world, std::vector<EventReport>* copies = nullptr);
};

} // namespace crumple::control
