// The actions that several topics of `calls` share. Their inputs come from a seed.
#pragma once

#include "workload.hpp"

namespace crumple::bench {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : next_(seed << 32U) {}

    float between(float low, float high);
    Vec3 within(Vec3 half_extents);

private:
    std::uint64_t next_;
};

/// One of `count` places in a square around the origin, with `spacing` along X and Z.
Vec3 square_place(std::size_t index, std::size_t count, Vec2 spacing);

std::string json_of(Vec3 vector);

/// A command whose `entity` is a subject. `more` is further members, each after a comma.
Command command_on(std::size_t subject, std::string name, std::string_view more = "");

template <class T> Status status_of(const Result<T>& result) { return result ? Status() : result.error(); }

/// One action for each of `count` units.
Workload for_each(std::string name, std::string unit, std::size_t count,
                  const std::function<Action(std::size_t)>& action);
/// An action that covers `count` units, several times over.
Workload repeated(std::string name, std::string unit, std::size_t count, const Action& action, std::size_t times = 1);

Action spawn_action(const World& world, const std::string& name, const std::string& components);
Action step_action();
Action hash_action();
/// Takes a snapshot, and goes back to it.
Action rollback_action();

/// Whole steps, after some that warm the caches up.
Workload stepping(std::string_view unit, std::size_t count, std::size_t steps = 20);
/// Hashing, rollback, saved worlds and scenes, all of the whole world.
Status add_history_workloads(const World& world, const std::string& unit, Job& job);

} // namespace crumple::bench
