// Events as commands report them: with names, which outlive the entities, and with only the fields of their kind.
#pragma once

#include "control/codec.hpp"
#include "world/origin.hpp"

#include <crumple/world.hpp>

#include <array>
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
    std::optional<std::int32_t> joint;
    std::optional<std::string> pane;
    std::optional<float> sliding_speed, power;
    std::optional<Surface> surface, other_surface;

    static Type table();
};

/// The latest events, packed into a quarter of the memory of their reports.
class EventRing {
public:
    static constexpr std::size_t capacity = 100'000;
    /// Of the entity, the other one, the compartment or the pane, and the part.
    using Names = std::array<std::optional<std::string>, 4>;

    /// False if the oldest had to go.
    bool add(const Event& event, const Names& names);
    void shift_origin(const OriginShift& shift);
    void drop_oldest(std::size_t count);
    void keep_oldest(std::size_t count);
    std::size_t size() const { return entries_.size(); }
    std::vector<EventReport> reports() const;

private:
    using Text = std::deque<char>;
    /// The end of the names of as many events as that.
    Text::const_iterator after(std::size_t count) const;

    std::deque<Event> entries_;
    Text text_; ///< Each name ends with a byte that UTF-8 lacks, which says whether there is one.
};

/// The events that have not been read yet.
struct EventQueue {
    EventRing standing, withdrawn;
    std::uint64_t dropped = 0;
    DVec3 origin;                                            ///< What their points are measured from.
    std::map<Entity, std::string> loose_wheels;              ///< One is gone by the time that its expiry is reported.
    std::map<std::pair<Entity, Entity>, std::string> sensed; ///< So may be what leaves a sensor.
    std::size_t prune_at = 0; ///< The size at which `sensed` next drops the sensors that are gone.
    std::size_t prune_wheels_at = 64;

    /// Takes the world's events, which its next step would discard. They are added to `copies` too, if it is given.
    void take_from(World& world, std::vector<EventReport>* copies = nullptr);

private:
    /// Those that the world has, and those that it has lost since.
    EventRing::Names names_of(const World& world, const Event& event);
};

} // namespace crumple::control
